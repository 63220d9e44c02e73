package dev.arak.solver.engine;

import dev.arak.models.Device;
import dev.arak.models.internal.Shape;

/** One task as it ran, or as it would; the public {@code TracedTask} explains each figure. */
public record Task(
        String kernel,
        Shape shape,
        double operations,
        double deviceOperations,
        Device device,
        int worker,
        double start,
        double end,
        double predictedSeconds) {}
