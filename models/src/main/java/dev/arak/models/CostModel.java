package dev.arak.models;

/** The costs of all kernels on one device. */
public interface CostModel {
    /** A name for people. */
    String name();

    /** The cost of one kernel, which is infinite if the device does not run it. Look it up once, outside loops. */
    KernelCost cost(Arithmetic arithmetic, Kernel kernel);
}
