package dev.arak;

import dev.arak.matrix.DenseMatrix;

/**
 * A least-squares solution that has passed its check. The errors are those of the worst column.
 *
 * @param x the shortest of the best solutions
 * @param residual B − A·X
 * @param backwardError the share by which entries of A and B would have to change for X to be exact; at most about 10⁻¹³
 * @param forwardError an estimate of how far so small a change can move X, as a share of its length when A's columns are scaled to
 *     one length. It is usually far too large.
 */
public record LeastSquaresFit(DenseMatrix x, DenseMatrix residual, double backwardError, double forwardError) {}
