/** Products and triangular solves on blocks that are stored in slivers. */
package dev.arak.kernels.fp64.dense;
