/** Polynomial models and their files, fitting, learning and execution plans. Internal to Arak. */
@NullMarked
package dev.arak.models.internal;

import org.jspecify.annotations.NullMarked;
