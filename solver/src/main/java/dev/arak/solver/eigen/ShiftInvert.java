package dev.arak.solver.eigen;

import static dev.arak.kernels.band.Basis.WIDTH;

import dev.arak.InaccurateSolutionException;
import dev.arak.SingularMatrixException;
import dev.arak.Transpose;
import dev.arak.matrix.SparseMatrix;
import dev.arak.scheduler.Runner;
import dev.arak.solver.analysis.AnalyzedMatrix;
import dev.arak.solver.driver.Baseline;
import dev.arak.solver.driver.CallersColumns;
import dev.arak.solver.driver.CheckedFactor;
import dev.arak.solver.driver.Instance;
import dev.arak.solver.engine.Outline;
import dev.arak.solver.engine.Problem;
import dev.arak.solver.machine.Log;
import dev.arak.threads.Workers;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The operator (K − σ·M)⁻¹·M, for one shift σ at a time. All its factors follow one analysis. */
final class ShiftInvert implements AutoCloseable {
    /** A shift that has no factor is moved, by this share of its scale and then by ever more. */
    private static final double FIRST_NUDGE = 1e-14;

    private static final int MOST_NUDGES = 7;

    private final Pencil pencil;
    private final Blocks blocks;
    private @Nullable Baseline baseline;
    private @Nullable Instance instance;

    double shift = Double.NaN;

    /** The negative eigenvalues of K − σ·M. */
    int negative;

    int factorizations;

    ShiftInvert(Pencil pencil, Blocks blocks) {
        this.pencil = pencil;
        this.blocks = blocks;
    }

    /** Factorizes at a shift or, if that is an eigenvalue, a little to one side of it. */
    void moveTo(double wanted, int side) {
        double nudge = FIRST_NUDGE * (pencil.typical + Math.abs(wanted));
        for (int tries = 0; shift != wanted; tries++, nudge *= 10) {
            try {
                factorize(tries == 0 ? wanted : wanted + side * nudge);
                return;
            } catch (SingularMatrixException singular) {
                if (tries == MOST_NUDGES) {
                    throw new IllegalArgumentException(
                            "K and M have a null vector in common, such as an unknown with neither stiffness nor mass, so every number is an eigenvalue",
                            singular);
                }
            } catch (InaccurateSolutionException unstable) {
                if (tries == MOST_NUDGES) {
                    throw unstable;
                }
            }
        }
    }

    private void factorize(double sigma) {
        shift = Double.NaN;
        SparseMatrix a = pencil.k.plus(-sigma, pencil.m);
        baseline = baseline != null ? baseline : new Baseline(AnalyzedMatrix.of(a, pencil.settings));
        factorizations++;
        if (instance == null) {
            instance = baseline.factorize(a);
        } else {
            instance.refactorize(a);
        }
        negative = instance.improving(Problem::isHermitian, factor -> {
            factor.requireFaithful();
            return factor.numeric.product().negative();
        });
        shift = sigma;
        Log.debug("shift: %s, with %d negative pivots", sigma, negative);
    }

    boolean isIllConditioned() {
        return Objects.requireNonNull(instance).improving(CheckedFactor::isIllConditioned);
    }

    Outline outline() {
        return Objects.requireNonNull(baseline).analysis.symbolic.outline();
    }

    /**
     * Applies the operator to the first lanes of the current block. A definite matrix needs no refinement.
     *
     * @throws InaccurateSolutionException if the shift is too near an eigenvalue for that
     */
    void apply(int lanes) {
        Runner.checkCancelled();
        int rows = pencil.rows;
        double[] columns = blocks.scratch;
        pencil.mass.multiply(blocks.current, blocks.product);
        Workers workers = pencil.settings.workers();
        workers.each((long) rows * lanes, rows, (from, to) -> {
            for (int row = from; row < to; row++) {
                for (int lane = 0; lane < lanes; lane++) {
                    columns[lane * rows + row] = blocks.product[row * WIDTH + lane];
                }
            }
        });
        Objects.requireNonNull(instance)
                .solve(CallersColumns.ARRAY, columns, lanes, pencil.k.rows(), Transpose.NONE, negative > 0);
        workers.each((long) rows * lanes, rows, (from, to) -> {
            for (int row = from; row < to; row++) {
                for (int lane = 0; lane < WIDTH; lane++) {
                    blocks.current[row * WIDTH + lane] = lane < lanes ? columns[lane * rows + row] : 0;
                }
            }
        });
    }

    @Override
    public void close() {
        if (instance != null) {
            instance.close();
        }
    }
}
