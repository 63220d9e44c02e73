/** What the solver and the command need beyond the public API: a matrix's own arrays, and files of other formats. */
@NullMarked
package dev.arak.matrix.access;

import org.jspecify.annotations.NullMarked;
