/** The seconds that a dense kernel takes, as polynomials in its sizes, and PaStiX's file format for them. */
@NullMarked
package dev.arak.models;

import org.jspecify.annotations.NullMarked;
