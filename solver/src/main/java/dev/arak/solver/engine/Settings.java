package dev.arak.solver.engine;

import dev.arak.solver.machine.DeviceModel;
import dev.arak.solver.machine.Loops;
import dev.arak.solver.machine.Resources;
import java.util.concurrent.Executor;

/**
 * The options as an engine sees them, resolved once for an analysis and all its factorizations.
 *
 * @param cpu the model of a core
 * @param loops how many threads each vector operation and solve gets
 */
public record Settings(Numerics numerics, Resources resources, DeviceModel cpu, Loops loops) {
    public static Settings of(Numerics numerics, Resources resources) {
        DeviceModel cpu = resources.coreModel();
        Loops loops = cpu.loops(resources.threads());
        Executor executor = resources.executor();
        return new Settings(numerics, resources, cpu, executor == null ? loops : loops.on(executor));
    }

    public Settings with(Numerics other) {
        return new Settings(other, resources, cpu, loops);
    }
}
