/** Dense vectors, real or complex. */
package dev.arak.solver.vectors;
