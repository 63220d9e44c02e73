package dev.arak.solver.driver;

/** What an attempt at a factor has shown. */
enum Diagnosis {
    SOUND("the factor is sound"),
    INDEFINITE("Cholesky has broken down"),
    SINGULAR("an unknown has no pivot"),
    OVERGROWN("pivoting fills the factor"),
    /** An approximate factor with no compressed block has failed. */
    TOO_FEW_DIGITS("single precision was too rough"),
    TOO_ROUGH("the approximate factor was too rough"),
    MISSCALED("the scaling has spoilt the factor"),
    /** Its entries have grown, or its pivots were perturbed. */
    UNSTABLE("the factor was unstable");

    final String reason;

    Diagnosis(String reason) {
        this.reason = reason;
    }
}
