/** Spreads factors over the processes of an MPI job. */
@NullMarked
package dev.arak.mpi;

import org.jspecify.annotations.NullMarked;
