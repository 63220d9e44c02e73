/** A finished factor in one precision. The build derives the other by replacing the types. */
package dev.arak.kernels.fp64;
