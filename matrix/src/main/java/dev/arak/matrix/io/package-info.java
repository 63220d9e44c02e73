/** Files, lines and numbers, whatever the format. */
@NullMarked
package dev.arak.matrix.io;

import org.jspecify.annotations.NullMarked;
