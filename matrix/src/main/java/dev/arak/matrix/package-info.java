/**
 * Immutable {@linkplain dev.arak.matrix.SparseMatrix sparse} and {@linkplain dev.arak.matrix.DenseMatrix dense}
 * matrices of finite real or complex numbers, and their files. Rows and columns count from 0.
 */
@NullMarked
package dev.arak.matrix;

import org.jspecify.annotations.NullMarked;
