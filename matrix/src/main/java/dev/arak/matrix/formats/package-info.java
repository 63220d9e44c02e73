/** The parsers and the writer of the file formats. */
@NullMarked
package dev.arak.matrix.formats;

import org.jspecify.annotations.NullMarked;
