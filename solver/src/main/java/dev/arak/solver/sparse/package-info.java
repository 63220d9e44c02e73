/** Solves whose right-hand sides and solutions are sparse. */
package dev.arak.solver.sparse;
