package dev.arak;

/**
 * The signs of a Hermitian matrix's eigenvalues.
 *
 * @param positive the number of positive eigenvalues
 * @param negative the number of negative eigenvalues
 * @param zero the number of those that count as zero; only {@link LeastSquares} finds any, since a singular matrix has no factorization
 */
public record Inertia(int positive, int negative, int zero) {
    /** Makes the inertia of a nonsingular matrix. */
    public Inertia(int positive, int negative) {
        this(positive, negative, 0);
    }
}
