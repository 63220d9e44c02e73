/** The forward and backward steps of a solve, for one right-hand side or many. */
package dev.arak.kernels.fp64.sweep;
