package dev.arak.solver.leastsquares;

import dev.arak.solver.machine.Lazy;

/**
 * A tall matrix with scaled columns, whose rank is settled, and the route that solves with it.
 *
 * @param units by which its columns were multiplied
 * @param nullSpace in those units
 * @param least about its least singular value above the tolerance
 * @param condition its norm over that, but without the weights of rows that are far heavier than the others
 */
@SuppressWarnings("ArrayRecordComponent")
record Decomposition(
        Rectangle t, double[] units, Route route, int rank, Lazy<Subspace> nullSpace, double least, double condition) {}
