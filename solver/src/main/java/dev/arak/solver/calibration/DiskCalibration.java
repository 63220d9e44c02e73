package dev.arak.solver.calibration;

import dev.arak.kernels.disk.ScratchFile;
import dev.arak.models.internal.Notes;
import dev.arak.scheduler.Runner;
import dev.arak.solver.machine.DeviceModel;
import dev.arak.solver.machine.Scratch;
import dev.arak.solver.machine.Stopwatch;
import java.util.SplittableRandom;

/** Times the disk of a scratch folder, through the same file class that paging uses. */
public final class DiskCalibration {
    private static final int PIECE = 1 << 20;
    private static final int SMALL_PIECE = 4096;
    private static final int PIECES_PER_SECOND = 8;
    private static final int MOST_PIECES = 256;

    private DiskCalibration() {}

    /** Adds the disk's figures to the notes, if there is a folder. */
    public static void measure(Scratch scratch, double effortSeconds, Notes notes) {
        int pieces = (int) Math.min(MOST_PIECES, PIECES_PER_SECOND * effortSeconds);
        scratch.open((long) pieces * PIECE).ifPresent(opened -> {
            try (ScratchFile file = opened) {
                measure(file, pieces, notes);
            }
        });
    }

    private static void measure(ScratchFile file, int pieces, Notes notes) {
        // Random bytes, since some file systems compress.
        byte[] bytes = new byte[PIECE];
        new SplittableRandom(0).nextBytes(bytes);
        ScratchFile.Piece source = (buffer, at) -> buffer.duplicate().put(bytes, (int) at, buffer.remaining());
        ScratchFile.Piece target = (buffer, at) -> buffer.get(bytes, (int) at, buffer.remaining());
        int[] checksum = {0};
        double cached = Stopwatch.secondsOf(() -> {
            for (long piece = 0; piece < pieces; piece++) {
                Runner.checkCancelled();
                checksum[0] = file.write(piece * PIECE, PIECE, source);
            }
        });
        double sustained = cached + Stopwatch.secondsOf(file::force);
        double reading = Stopwatch.secondsOf(() -> {
            for (long piece = 0; piece < pieces; piece++) {
                file.read(piece * PIECE, PIECE, checksum[0], target);
            }
        });
        int small = file.write(0, SMALL_PIECE, source);
        notes.put(DeviceModel.DISK_BANDWIDTH, (double) pieces * PIECE / sustained)
                .put(DeviceModel.CACHED_DISK_BANDWIDTH, 2.0 * pieces * PIECE / (cached + reading))
                .put(
                        DeviceModel.DISK_LATENCY,
                        Stopwatch.leastSeconds(1000, () -> file.read(0, SMALL_PIECE, small, target)));
    }
}
