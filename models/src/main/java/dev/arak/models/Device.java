package dev.arak.models;

/** A kind of processor that has a model of its own. */
public enum Device {
    /** One core. */
    CPU,
    /** An OpenCL device. */
    GPU
}
