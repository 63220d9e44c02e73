/** Sparse loops on eight right-hand sides at once, in double precision. */
package dev.arak.kernels.band;
