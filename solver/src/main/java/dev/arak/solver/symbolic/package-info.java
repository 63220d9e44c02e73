/** Elimination trees, column counts, supernodes and panels. */
package dev.arak.solver.symbolic;
