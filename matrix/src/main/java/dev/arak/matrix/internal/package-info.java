/** The file formats, and the rules that they share with the matrices. Not API: anything here may change. */
@NullMarked
package dev.arak.matrix.internal;

import org.jspecify.annotations.NullMarked;
