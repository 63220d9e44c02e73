package dev.arak.solver.driver;

/** Which matrix a solve is with: A, Aᵀ or Aᴴ. */
public enum Transposition {
    NONE,
    PLAIN,
    CONJUGATE
}
