/** Schur complements, by a factorization that stops before the last unknowns. */
package dev.arak.solver.schur;
