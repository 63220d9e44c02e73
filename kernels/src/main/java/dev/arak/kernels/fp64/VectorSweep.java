package dev.arak.kernels.fp64;

import static dev.arak.kernels.fp64.Sliver.ROWS;
import static dev.arak.kernels.fp64.Sliver.narrow;

import dev.arak.kernels.Fp64;
import dev.arak.kernels.PanelLayout;
import dev.arak.kernels.Sweep;
import java.util.Arrays;

/** The solve for one right-hand side. It reads each panel once in each direction, and so runs at memory's speed. */
final class VectorSweep implements Sweep {
    private final PackedFactor factor;
    private final PanelLayout layout;
    private final int[] slots;
    private final int planes;

    /** Indexed by equation, and by unknown; the same array unless rows are exchanged. Complex values are pairs. */
    private final double[] y;

    private final double[] x;

    VectorSweep(PackedFactor factor, int[] slots, int slotCount) {
        this.factor = factor;
        this.slots = slots;
        layout = factor.layout;
        planes = factor.planes;
        y = new double[slotCount * planes];
        x = factor.form.triangles() == 2 ? new double[layout.order() * planes] : y;
    }

    @Override
    public void set(int slot, int rightHandSide, @Fp64 double re, @Fp64 double im) {
        put(y, slot, narrow(re), narrow(im));
    }

    @Override
    public void clear(int fromSlot, int toSlot) {
        Arrays.fill(y, fromSlot * planes, toSlot * planes, 0);
    }

    @Override
    public void collect(int fromSlot, int[] targets) {
        for (int i = 0; i < targets.length; i++) {
            add(targets[i], y[(fromSlot + i) * planes], im(y, fromSlot + i));
        }
    }

    @Override
    public @Fp64 double real(int unknown, int rightHandSide) {
        return x[unknown * planes];
    }

    @Override
    public @Fp64 double imaginary(int unknown, int rightHandSide) {
        return im(x, unknown);
    }

    @Override
    public Steps steps() {
        return new VectorSteps();
    }

    private double im(double[] vector, int index) {
        return planes == 1 ? 0 : vector[2 * index + 1];
    }

    private void put(double[] vector, int index, double re, double im) {
        vector[index * planes] = re;
        if (planes == 2) {
            vector[2 * index + 1] = im;
        }
    }

    private void add(int slot, double re, double im) {
        put(y, slot, y[slot * planes] + re, im(y, slot) + im);
    }

    private final class VectorSteps implements Steps {
        private final MicroKernels micro = factor.micro;
        private final Gemv gemv = new Gemv(micro, planes);

        /** One sliver of the vector: its real plane, then its imaginary plane. */
        private final double[] part = new double[2 * ROWS];

        private double[] solved = {};
        private double[] scaled = {};

        /** The products of U's planes with the real and with the imaginary plane of x. */
        private double[] withReal = {};

        private double[] withImaginary = {};

        @Override
        public void forward(int index, boolean transposed) {
            Panel panel = factor.panels[index];
            Block block = panel.block(transposed ? 1 : 0);
            int[] ids = panel.ids(transposed ? 1 : 0);
            int pivots = panel.eliminated;
            gemv.reserve(pivots);
            solved = Sliver.atLeast(solved, pivots * planes);
            scaled = Sliver.atLeast(scaled, pivots * planes);
            for (int top = 0; top < panel.size; top += ROWS) {
                int count = Math.min(ROWS, panel.size - top);
                gather(y, ids, top, count);
                gemv.subtract(block.data, block.rowAt(top), Math.min(top, pivots), part, 0);
                for (int i = 0; i < count; i++) {
                    if (top + i < pivots) {
                        eliminate(block, top, i, count);
                    } else {
                        put(y, ids[top + i], part[i], part[ROWS + i]);
                    }
                }
            }
            for (int top = 0, start = layout.rowStart(index); top < panel.below && pivots > 0; top += ROWS) {
                Arrays.fill(part, 0);
                gemv.subtract(block.data, block.rowAt(panel.head() + top), pivots, part, 0);
                for (int i = 0; i < Math.min(ROWS, panel.below - top); i++) {
                    add(slots[start + top + i], part[i], part[ROWS + i]);
                }
            }
            panel.inverse.multiply(false, solved, 0, 1, 1, 0, pivots, scaled);
            for (int p = 0; p < pivots; p++) {
                put(y, ids[p], scaled[p * planes], im(scaled, p));
            }
        }

        /** Entry i of the part is final: subtracts it from the later ones. */
        private void eliminate(Block block, int top, int i, int count) {
            double re = part[i];
            double im = part[ROWS + i];
            gemv.set(top + i, re, im);
            put(solved, top + i, re, im);
            double[] l = block.data;
            int at = block.at(top, top + i);
            for (int k = i + 1; k < count; k++) {
                part[k] -= l[at + k] * re;
                if (planes == 2) {
                    part[k] += l[at + ROWS + k] * im;
                    part[ROWS + k] -= l[at + k] * im + l[at + ROWS + k] * re;
                }
            }
        }

        @Override
        public void backward(int index, boolean transposed) {
            Panel panel = factor.panels[index];
            Block block = panel.block(transposed ? 0 : 1);
            int[] equations = panel.ids(transposed ? 1 : 0);
            int[] unknowns = panel.ids(transposed ? 0 : 1);
            int pivots = panel.eliminated;
            int length = pivots * planes * micro.lanes();
            withReal = cleared(withReal, length);
            withImaginary = cleared(withImaginary, length * (planes - 1));
            int start = layout.rowStart(index);
            for (int top = Sliver.padded(panel.below) - ROWS; top >= 0; top -= ROWS) {
                gather(x, layout.rows(), start + top, Math.min(ROWS, panel.below - top));
                accumulate(block, panel.head() + top, pivots);
            }
            for (int top = panel.head() - ROWS; top >= 0; top -= ROWS) {
                int count = Math.min(ROWS, panel.size - top);
                gather(x, unknowns, top, count);
                for (int i = Math.min(count, pivots - top) - 1; i >= 0; i--) {
                    substitute(block, panel.sign, equations[top + i], top, i, count);
                    put(x, unknowns[top + i], part[i], part[ROWS + i]);
                }
                accumulate(block, top, Math.min(top, pivots));
            }
        }

        /** Finds entry i of the part from the later ones and the sums over later slivers. */
        private void substitute(Block block, int sign, int equation, int top, int i, int count) {
            double[] u = block.data;
            int at = block.at(top, top + i);
            int column = (top + i) * planes;
            double re = y[equation * planes] - sum(withReal, column);
            for (int k = count - 1; k > i; k--) {
                re -= u[at + k] * part[k];
            }
            if (planes == 2) {
                double im = im(y, equation) - sum(withImaginary, column) - sign * sum(withReal, column + 1);
                re += sign * sum(withImaginary, column + 1);
                for (int k = count - 1; k > i; k--) {
                    re += sign * u[at + ROWS + k] * part[ROWS + k];
                    im -= u[at + k] * part[ROWS + k] + sign * u[at + ROWS + k] * part[k];
                }
                part[ROWS + i] = im;
            }
            part[i] = re;
        }

        private void gather(double[] vector, int[] indices, int from, int count) {
            Arrays.fill(part, 0);
            for (int i = 0; i < count; i++) {
                part[i] = vector[indices[from + i] * planes];
                part[ROWS + i] = im(vector, indices[from + i]);
            }
        }

        private void accumulate(Block block, int top, int columns) {
            micro.addTransposedProduct(block.data, block.rowAt(top), columns * planes, part, 0, withReal);
            if (planes == 2) {
                micro.addTransposedProduct(block.data, block.rowAt(top), 2 * columns, part, ROWS, withImaginary);
            }
        }

        private double sum(double[] sums, int column) {
            double sum = 0;
            for (int lane = 0; lane < micro.lanes(); lane++) {
                sum += sums[column * micro.lanes() + lane];
            }
            return sum;
        }

        private static double[] cleared(double[] scratch, int length) {
            double[] array = Sliver.atLeast(scratch, length);
            Arrays.fill(array, 0, length, 0);
            return array;
        }
    }
}
