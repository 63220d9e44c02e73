package dev.arak;

import dev.arak.models.Device;

/**
 * One task of a factorization, as it ran. Times are seconds since the first task could have started.
 *
 * @param kernel the model file's name for the task's dearest call, whose sizes are m, n and k; or {@code finish} for a
 *     task that only closes a panel
 * @param worker cores are numbered from 0, and devices after them
 * @param operations about how many floating-point operations the task stands for
 * @param deviceOperations those of them that a device did; it hands back what does not fit or needs pivoting
 * @param predictedSeconds what the model gave for the task on that kind of worker, without transfers
 */
public record TracedTask(
        String kernel,
        int m,
        int n,
        int k,
        double operations,
        double deviceOperations,
        Device device,
        int worker,
        double start,
        double end,
        double predictedSeconds) {}
