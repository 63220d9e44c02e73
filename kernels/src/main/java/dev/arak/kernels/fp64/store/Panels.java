package dev.arak.kernels.fp64.store;

import dev.arak.kernels.factor.FactorShape;

/** All of a factor's panels but where their numbers are. It stays on the heap in every store. */
abstract class Panels implements PanelStore {
    final FactorShape shape;
    final Panel[] panels;
    private final boolean[] regular;
    private final double[] reciprocals;

    Panels(FactorShape shape) {
        this.shape = shape;
        panels = new Panel[shape.layout().panels()];
        for (int index = 0; index < panels.length; index++) {
            panels[index] = new Panel(shape.form(), shape.planes());
        }
        regular = new boolean[panels.length];
        reciprocals = new double[shape.planes() == 1 ? shape.layout().order() : 0];
    }

    @Override
    public void keep(int index) {
        Panel panel = panels[index];
        regular[index] = panel.size <= WIDEST_REGULAR
                && panel.size == shape.layout().width(index)
                && panel.isUnpivoted()
                && panel.inverse.isRealDiagonal()
                && !panel.hasBlocks();
        if (regular[index]) {
            System.arraycopy(
                    panel.inverse.diagonal, 0, reciprocals, shape.layout().firstColumn(index), panel.size);
        }
    }

    @Override
    public final PanelView outline(int panel) {
        return panels[panel];
    }

    public final PanelView view(int panel) {
        return panels[panel];
    }

    public final boolean isRegular(int panel) {
        return regular[panel];
    }

    public final double[] reciprocals() {
        return reciprocals;
    }
}
