package dev.arak.kernels.opencl;

/**
 * Work for a device: a range of updates of a tile.
 *
 * @param whole whether these are all rows and updates of the panel, which is then also loaded and factored there
 */
public record Target(int panel, int fromRow, int toRow, int fromUpdate, int toUpdate, boolean whole) {}
