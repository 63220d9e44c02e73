package dev.arak.cli.output;

import java.io.PrintStream;
import java.time.Duration;
import java.util.Optional;
import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarStyle;

/** A progress bar whose time left comes from the cost models. Closing it clears its line. */
final class TimeLeftBar implements AutoCloseable {
    private static final int STEPS = 100;
    private static final int WIDTH = 76;
    private static final int REDRAW_MILLIS = 200;

    private final ProgressBar bar;

    TimeLeftBar(PrintStream terminal, double predictedSeconds) {
        long start = System.nanoTime();
        bar = ProgressBar.builder()
                .setTaskName("factorizing")
                .setInitialMax(STEPS)
                .setStyle(ProgressBarStyle.ASCII)
                .setConsumer(new DelegatingProgressBarConsumer(line -> terminal.print("\r" + line), WIDTH))
                .setUpdateIntervalMillis(REDRAW_MILLIS)
                .continuousUpdate()
                .clearDisplayOnFinish()
                .setEtaFunction(state -> Optional.of(Duration.ofSeconds((long)
                        Math.ceil(secondsLeft(predictedSeconds, state.getNormalizedProgress(), Units.since(start))))))
                .build();
    }

    /** The models' time for the work that is left, corrected more and more by the pace of the work that is done. */
    static double secondsLeft(double predicted, double shareDone, double elapsed) {
        // As if this many seconds had already gone just as predicted, so that a slow start does not count for much.
        double credit = 1 + predicted / 20;
        double pace = (elapsed + credit) / (shareDone * predicted + credit);
        return (1 - shareDone) * predicted * pace;
    }

    void advanceTo(double shareDone) {
        bar.stepTo((long) (shareDone * STEPS));
    }

    @Override
    public void close() {
        bar.close();
    }
}
