package dev.arak.kernels;

/** A column has no pivot: it is zero, or Cholesky met a diagonal entry that it cannot use. */
public final class PivotException extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final int column;

    public PivotException(int column) {
        super("no pivot in column " + column);
        this.column = column;
    }

    /** The column, in the numbering of the {@link PanelLayout}. */
    public int column() {
        return column;
    }
}
