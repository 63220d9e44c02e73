/** The engine that deals the diagonal blocks of a block triangular form to the two others. */
package dev.arak.solver.btf;
