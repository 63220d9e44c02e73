package dev.arak.kernels;

/** Takes entries, by their row and column. */
public interface EntrySink {
    void accept(int row, int column, double re, double im);
}
