package dev.arak.solver.engine;

/**
 * How roughly a factor is held, beyond the precision that the caller wants of the answer.
 *
 * @param mixed whether it is in single precision, for answers in double
 * @param lowRank the tolerance of its compression, or zero
 * @param attempt how many rougher factors have failed before it
 */
public record Approximation(boolean mixed, double lowRank, int attempt) {

    public boolean isExact() {
        return !mixed && lowRank == 0;
    }
}
