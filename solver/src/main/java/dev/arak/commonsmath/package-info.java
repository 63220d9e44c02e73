/** Arak behind the solver and preconditioner interfaces of Apache Commons Math 3. */
@NullMarked
package dev.arak.commonsmath;

import org.jspecify.annotations.NullMarked;
