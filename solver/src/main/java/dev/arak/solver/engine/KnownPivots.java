package dev.arak.solver.engine;

/** The pivots of an earlier factor, in the form in which their engine can try them on other values. Immutable. */
public interface KnownPivots {}
