package dev.arak;

/**
 * The signs of a Hermitian matrix's eigenvalues. None is zero, since a singular matrix has no factorization.
 *
 * @param positive the number of positive eigenvalues
 * @param negative the number of negative eigenvalues
 */
public record Inertia(int positive, int negative) {}
