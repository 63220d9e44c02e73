package dev.arak.kernels;

/** The numbers that a factor is held in. */
public record NumberType(boolean single, boolean complex) {
    /** The distance from 1 to the next larger number. */
    public double epsilon() {
        return single ? Math.ulp(1f) : Math.ulp(1d);
    }

    /** The bytes of one entry. */
    public int bytes() {
        return (single ? Float.BYTES : Double.BYTES) * (complex ? 2 : 1);
    }

    /** The rows that a number of rows take up in a panel, which stores whole slivers of one cache line's height. */
    public int padded(int rows) {
        int sliver = 64 / (single ? Float.BYTES : Double.BYTES);
        return (rows + sliver - 1) & -sliver;
    }

    /** A record's own would be linked at its first call, which takes as long as a small factorization. */
    @Override
    public boolean equals(Object other) {
        return other instanceof NumberType type && single == type.single && complex == type.complex;
    }

    @Override
    public int hashCode() {
        return bytes() + (single ? 1 : 0);
    }

    @Override
    public String toString() {
        return (complex ? "complex " : "real ") + (single ? "single" : "double") + " precision";
    }

    /** The widest panel for which the packed operand of an update stays in half a megabyte of cache. */
    public int widestPanel() {
        if (single) {
            return complex ? 128 : 240;
        }
        return complex ? 96 : 200;
    }

    /** The same where a device does the work: whole tiles of its product. */
    public int widestPanelOnDevices() {
        return complex ? 128 : 256;
    }
}
