/** Learns seconds from measurements: a history of shapes, and power laws fitted to it. */
@NullMarked
package dev.arak.models.learning;

import org.jspecify.annotations.NullMarked;
