/** The entries of the inverse on the pattern of a factor. */
package dev.arak.kernels.fp64.inverse;
