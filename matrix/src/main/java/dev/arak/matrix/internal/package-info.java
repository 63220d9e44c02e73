/** The arrays that the matrices hold, their rules and their assembly. Not API: anything here may change. */
@NullMarked
package dev.arak.matrix.internal;

import org.jspecify.annotations.NullMarked;
