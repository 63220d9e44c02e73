/** Scalings by powers of two, and the tests of whether one still suits new values. */
package dev.arak.solver.scaling;
