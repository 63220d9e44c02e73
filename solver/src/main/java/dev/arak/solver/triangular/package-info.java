/** A factor's triangles on their own: as matrices, and as the halves of a definite matrix. */
package dev.arak.solver.triangular;
