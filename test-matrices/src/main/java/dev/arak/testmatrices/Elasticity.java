package dev.arak.testmatrices;

import dev.arak.matrix.SparseMatrix;
import dev.arak.matrix.Symmetry;

/**
 * The stiffness of a cube of unit trilinear hexahedra with Young's modulus 1, clamped at x = 0.
 *
 * <p>Displacement i of node p and displacement j of node q are coupled by λ Gᵢⱼ + μ Gⱼᵢ + μ δᵢⱼ tr G, where Gᵢⱼ = ∫ ∂ᵢφₚ
 * ∂ⱼφ_q. Each φ is a product of three hat functions, so G is a product of three integrals along a line, and no element
 * matrix is needed. The 3 × 3 blocks are stored whole, zeros too, as a finite element code would.
 */
final class Elasticity {
    private static final double POISSON_RATIO = 0.3;
    private static final double LAMBDA = POISSON_RATIO / ((1 + POISSON_RATIO) * (1 - 2 * POISSON_RATIO));
    private static final double MU = 1 / (2 * (1 + POISSON_RATIO));

    private final int side;
    private final Grid nodes;
    private final int clampedNodes;
    private final double[][] gradients = new double[3][3];
    private final SparseMatrix.Builder stiffness;

    private Elasticity(int side) {
        this.side = side;
        nodes = Grid.cube(side + 1);
        clampedNodes = nodes.stride(0);
        stiffness = SparseMatrix.builder(3 * (nodes.points() - clampedNodes), Symmetry.SYMMETRIC);
    }

    static SparseMatrix stiffness(int side) {
        return new Elasticity(side).assemble();
    }

    private SparseMatrix assemble() {
        for (int node = clampedNodes; node < nodes.points(); node++) {
            int q = node;
            nodes.forEachNear(q, 1, p -> {
                if (p >= q) {
                    addBlock(p, q);
                }
            });
        }
        return stiffness.build();
    }

    private void addBlock(int p, int q) {
        integrateGradients(p, q);
        double trace = gradients[0][0] + gradients[1][1] + gradients[2][2];
        for (int j = 0; j < 3; j++) {
            for (int i = p == q ? j : 0; i < 3; i++) {
                double value = LAMBDA * gradients[i][j] + MU * gradients[j][i] + (i == j ? MU * trace : 0);
                stiffness.add(3 * (p - clampedNodes) + i, 3 * (q - clampedNodes) + j, value);
            }
        }
    }

    private void integrateGradients(int p, int q) {
        for (int axis = 0; axis < 3; axis++) {
            int pAt = nodes.coordinate(p, axis);
            int qAt = nodes.coordinate(q, axis);
            for (int i = 0; i < 3; i++) {
                for (int j = 0; j < 3; j++) {
                    gradients[i][j] = (axis == 0 ? 1 : gradients[i][j]) * hatIntegral(pAt, axis == i, qAt, axis == j);
                }
            }
        }
    }

    /** The integral over [0, side] of the product of the hat functions at p and q, or of their derivatives. */
    private double hatIntegral(int p, boolean differentiateP, int q, boolean differentiateQ) {
        double sum = 0;
        int lastSegment = Math.min(Math.min(p, q), side - 1);
        for (int segment = Math.max(Math.max(p, q) - 1, 0); segment <= lastSegment; segment++) {
            if (differentiateP || differentiateQ) {
                // One factor is constant on the segment, so the means multiply.
                sum += mean(p, differentiateP, segment) * mean(q, differentiateQ, segment);
            } else {
                sum += p == q ? 1.0 / 3 : 1.0 / 6;
            }
        }
        return sum;
    }

    /** The mean over [segment, segment + 1] of the hat function at one of its ends, or of the derivative. */
    private static double mean(int node, boolean differentiate, int segment) {
        double slope = node == segment ? -1 : 1;
        return differentiate ? slope : 0.5;
    }
}
