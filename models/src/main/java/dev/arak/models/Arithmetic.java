package dev.arak.models;

/** The type of a kernel's numbers, in the order in which a model file numbers them. */
public enum Arithmetic {
    FLOAT,
    DOUBLE,
    COMPLEX_FLOAT,
    COMPLEX_DOUBLE
}
