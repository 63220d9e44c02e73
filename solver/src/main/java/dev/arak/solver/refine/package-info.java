/** Residuals, refinement, Krylov methods and estimates of the condition, on any factor. */
package dev.arak.solver.refine;
