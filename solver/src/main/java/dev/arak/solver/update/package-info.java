/** Solves with a matrix that has had changes of low rank. */
package dev.arak.solver.update;
