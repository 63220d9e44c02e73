package dev.arak;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.arak.matrix.DenseMatrix;
import dev.arak.matrix.SparseMatrix;
import dev.arak.solver.supernodal.plan.Step;
import dev.arak.testmatrices.ModelProblem;
import dev.arak.threads.Failures;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ConcurrencyTest {
    private static DenseMatrix bareSolution(Analysis analysis, SparseMatrix a, int columns) {
        try (Factorization f = analysis.factorize(a)) {
            return f.solveUnchecked(Systems.rightHandSides(a.rows(), columns, false), Transpose.NONE);
        }
    }

    @ParameterizedTest
    @CsvSource({"LAP27, 20", "CONVDIFF, 24", "HELMHOLTZ, 22", "STOKES, 14"})
    void theBitsDoNotDependOnTheThreadCount(ModelProblem kind, int size) {
        SparseMatrix a = kind.generate(size);
        Options.Builder options =
                Options.builder().ordering(Ordering.MINIMUM_DEGREE).pivotThreshold(0.3);
        Analysis serial = Arak.analyze(a, options.threads(1).build());
        for (Scheduler scheduler : Scheduler.values()) {
            int threads = scheduler == Scheduler.EARLIEST_FINISH ? 2 : 7;
            Analysis parallel = Arak.analyze(
                    a, options.threads(threads).scheduler(scheduler).build());
            assertThat(Systems.plan(parallel).steps())
                    .anyMatch(step -> step instanceof Step.Solve tile && tile.fromRow() > 0);
            assertThat(bareSolution(parallel, a, 1)).isEqualTo(bareSolution(serial, a, 1));
            assertThat(bareSolution(parallel, a, 5)).isEqualTo(bareSolution(serial, a, 5));
        }
    }

    @Test
    void threadsShareAnAnalysisAndAFactorization() throws Exception {
        SparseMatrix a = ModelProblem.STOKES.generate(8);
        Analysis analysis = Arak.analyze(a);
        DenseMatrix expected = bareSolution(analysis, a, 1);
        Factorization shared = analysis.factorize(a);
        DenseMatrix b = Systems.rightHandSides(a.rows(), 1, false);
        List<Callable<DenseMatrix>> jobs = IntStream.range(0, 200)
                .<Callable<DenseMatrix>>mapToObj(job ->
                        () -> job % 8 == 0 ? bareSolution(analysis, a, 1) : shared.solveUnchecked(b, Transpose.NONE))
                .toList();
        ExecutorService pool = Executors.newFixedThreadPool(6);
        for (Future<DenseMatrix> result : pool.invokeAll(jobs)) {
            assertThat(result.get()).isEqualTo(expected);
        }
        pool.shutdown();
    }

    @Test
    @Tag("slow")
    void aFailureOfAnyTaskReachesTheCallerAndSpoilsNothing() {
        SparseMatrix a = ModelProblem.STOKES.generate(7);
        AtomicInteger untilFailure = new AtomicInteger(-1);
        RuntimeException injected = new IllegalStateException("injected");
        Options options = Options.builder()
                .threads(3)
                .cpuModel("pastix-opteron")
                .beforeTask(() -> {
                    if (untilFailure.getAndDecrement() == 0) {
                        throw injected;
                    }
                })
                .build();
        Analysis analysis = Arak.analyze(a, options);
        DenseMatrix expected = bareSolution(analysis, a, 1);
        int tasks = Systems.plan(analysis).steps().size();
        assertThat(Systems.plan(analysis).machine().workers()).isEqualTo(3);
        for (int k = 0; k < tasks; k++) {
            untilFailure.set(k);
            assertThatThrownBy(() -> analysis.factorize(a)).isSameAs(injected);
            Systems.awaitNoThreads();
            assertThat(bareSolution(analysis, a, 1)).isEqualTo(expected);
        }
    }

    @Test
    void anExecutorLendsTheThreadsAndMayBeBusyDirectOrShutDown() throws Exception {
        SparseMatrix a = ModelProblem.LAP27.generate(20);
        Set<String> names = ConcurrentHashMap.newKeySet();
        Options.Builder options = Options.builder()
                .threads(3)
                .ordering(Ordering.NESTED_DISSECTION)
                .beforeTask(() -> names.add(Thread.currentThread().getName()));
        DenseMatrix expected = bareSolution(Arak.analyze(a, options.build()), a, 5);
        names.clear();
        ExecutorService pool = Executors.newSingleThreadExecutor(job -> new Thread(job, "lent"));
        Callable<DenseMatrix> pooled =
                () -> bareSolution(Arak.analyze(a, options.executor(pool).build()), a, 5);
        assertThat(pooled.call()).isEqualTo(expected);
        assertThat(names)
                .containsExactlyInAnyOrder("lent", Thread.currentThread().getName());
        assertThat(pool.submit(pooled).get()).isEqualTo(expected);
        pool.shutdown();
        assertThat(pooled.call()).isEqualTo(expected);
        assertThat(bareSolution(Arak.analyze(a, options.executor(Runnable::run).build()), a, 5))
                .isEqualTo(expected);
        assertThatThrownBy(options.scheduler(Scheduler.STATIC)::build).hasMessageContaining("executor");
    }

    @Test
    void progressRisesToOneAndMayEndTheRun() {
        SparseMatrix a = ModelProblem.LAP3D.generate(16);
        List<Double> shares = new ArrayList<>();
        Arak.analyze(a, Options.builder().threads(3).progress(shares::add).build())
                .factorize(a)
                .close();
        assertThat(shares).hasSizeGreaterThan(10).isSorted().endsWith(1.0);
        assertThat(shares.get(0)).isLessThan(0.1);
        ExecutorService pool = Executors.newFixedThreadPool(2);
        RuntimeException enough = new IllegalStateException("enough");
        Options stopping = Options.builder()
                .threads(3)
                .executor(pool)
                .progress(share -> {
                    if (share > 0.5) {
                        throw enough;
                    }
                })
                .build();
        assertThatThrownBy(() -> Arak.analyze(a, stopping).factorize(a)).isSameAs(enough);
        pool.shutdown();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    @Timeout(30)
    void aListenersCheckedExceptionEndsTheRunFromAnyThread(boolean onCaller) {
        SparseMatrix a = ModelProblem.LAP3D.generate(20);
        Thread caller = Thread.currentThread();
        IOException closed = new IOException("the log is closed");
        Options options = Options.builder()
                .cpuOnly()
                .threads(3)
                .scheduler(Scheduler.STATIC)
                .progress(share -> {
                    if (Thread.currentThread().equals(caller) == onCaller) {
                        throw Failures.rethrow(closed);
                    }
                })
                .build();
        assertThatThrownBy(() -> Arak.analyze(a, options).factorize(a)).isSameAs(closed);
        Systems.awaitNoThreads();
    }

    @Test
    void runningOutOfMemoryInATaskIsExplained() {
        SparseMatrix a = ModelProblem.LAP3D.generate(5);
        Options options = Options.builder()
                .beforeTask(() -> {
                    throw new OutOfMemoryError("injected");
                })
                .build();
        assertThatThrownBy(() -> Arak.analyze(a, options).factorize(a))
                .isInstanceOf(InsufficientMemoryException.class)
                .hasMessageContaining("ran out");
    }

    @ParameterizedTest
    @CsvSource({"1", "4"})
    void interruptionStopsTheRunAndLeavesNoThread(int threads) {
        SparseMatrix a = ModelProblem.LAP3D.generate(24);
        Thread caller = Thread.currentThread();
        AtomicInteger started = new AtomicInteger();
        Analysis analysis = Arak.analyze(
                a,
                Options.builder()
                        .threads(threads)
                        .beforeTask(() -> {
                            if (started.incrementAndGet() == 5) {
                                caller.interrupt();
                            }
                        })
                        .build());
        assertThatThrownBy(() -> analysis.factorize(a)).isInstanceOf(CancellationException.class);
        assertThatThrownBy(() -> Arak.analyze(a)).isInstanceOf(CancellationException.class);
        assertThat(Thread.interrupted()).isTrue();
        assertThat(started.get()).isLessThan(Systems.plan(analysis).steps().size());
        Systems.awaitNoThreads();
    }
}
