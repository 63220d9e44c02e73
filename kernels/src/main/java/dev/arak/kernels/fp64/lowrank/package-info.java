/** Compresses panels into blocks of low rank, and multiplies by those. */
package dev.arak.kernels.fp64.lowrank;
