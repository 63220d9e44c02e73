/** The innermost loops, plain and on vectors, with the same bits from both. */
package dev.arak.kernels.fp64.micro;
