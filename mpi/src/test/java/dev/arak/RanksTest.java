package dev.arak;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.within;

import dev.arak.matrix.DenseMatrix;
import dev.arak.matrix.SparseMatrix;
import dev.arak.testmatrices.ModelProblem;
import dev.arak.threads.Failures;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntConsumer;
import java.util.function.UnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Factors on several ranks, all in this JVM. */
@Timeout(120)
class RanksTest {
    private static Options.Builder options() {
        return Options.builder()
                .cpuOnly()
                .ordering(Ordering.NESTED_DISSECTION)
                .threads(1)
                .widestPanel(32);
    }

    private static Factorization factorize(SparseMatrix a, Options options) {
        return Arak.analyze(a, options).factorize(a);
    }

    private static DenseMatrix solution(SparseMatrix a, Options options) {
        try (Factorization f = factorize(a, options)) {
            return f.solveUnchecked(Systems.rightHandSides(a.rows(), 2, a.isComplex()), Transpose.NONE);
        }
    }

    private static void assertAgrees(SparseMatrix a, Factorization spread, Factorization whole, double error) {
        for (Transpose transpose : Transpose.values()) {
            for (int columns : new int[] {1, 9}) {
                DenseMatrix b =
                        Systems.rightHandSides(a.rows(), columns, a.isComplex() || transpose == Transpose.PLAIN);
                SparseMatrix system = Systems.transposed(a, transpose);
                assertThat(Systems.backwardError(system, spread.solveUnchecked(b, transpose), b))
                        .isLessThan(error);
                assertThat(Systems.backwardError(
                                system, spread.solve(b, transpose).x(), b))
                        .isLessThan(1e-14);
            }
        }
        assertThat(spread.inertia()).isEqualTo(whole.inertia());
        assertThat(spread.determinant().isPresent())
                .isEqualTo(whole.determinant().isPresent());
        spread.determinant().ifPresent(actual -> {
            Determinant expected = whole.determinant().orElseThrow();
            assertThat(actual.logAbs()).isCloseTo(expected.logAbs(), within(1e-7));
            assertThat(actual.phaseReal()).isCloseTo(expected.phaseReal(), within(1e-7));
            assertThat(actual.phaseImaginary()).isCloseTo(expected.phaseImaginary(), within(1e-7));
        });
    }

    @Test
    void anEigenproblemSpreadsItsFactors() {
        SparseMatrix k = ModelProblem.LAP3D.generate(10);
        Eigenpairs whole = Arak.eigenproblem(k, options().build()).nearest(6, 1);
        new ShuffledRanks(3, 1).run(options(), onRanks -> {
            assertThat(Arak.analyze(k, onRanks).heapBytesByRank()).hasSize(3);
            assertThat(Arak.eigenproblem(k, onRanks).nearest(6, 1).values())
                    .containsExactly(whole.values(), within(1e-12));
        });
    }

    @ParameterizedTest
    @CsvSource({
        "LAP3D, 20, 2, 1, DOUBLE",
        "LAP27, 16, 3, 2, MIXED",
        "CONVDIFF, 16, 5, 1, DOUBLE",
        "HELMHOLTZ, 16, 4, 3, DOUBLE",
        "STOKES, 12, 3, 2, DOUBLE",
        "LAP2D, 150, 7, 1, DOUBLE"
    })
    void aSpreadFactorIsEvenAndAgreesWithAWholeOne(
            ModelProblem kind, int size, int ranks, int threads, Precision precision) {
        SparseMatrix a = kind.generate(size);
        Options.Builder options =
                options().threads(threads).precision(precision).engine(Engine.SUPERNODAL);
        Factorization whole = factorize(a, options.build());
        new ShuffledRanks(ranks, size).run(options, onRanks -> {
            Factorization f = factorize(a, onRanks);
            assertAgrees(a, f, whole, precision == Precision.MIXED ? 1e-5 : 1e-11);
            assertThat(f.precision()).isEqualTo(precision);
            assertThat(f.statistics().bytesByRank()).hasSize(ranks);
            assertThat(f.statistics().bytesByRank().stream()
                            .mapToLong(Long::longValue)
                            .sum())
                    .isEqualTo(f.factorBytes());
            assertThat(f.statistics().bytesByRank().stream()
                            .mapToLong(Long::longValue)
                            .max()
                            .orElseThrow())
                    .isLessThan((long) (1.3 * whole.factorBytes() / ranks));
            assertThat(f.statistics().bytesSent()).isPositive();
            assertThat(f.analysis().prediction().seconds()).isPositive();
        });
    }

    @ParameterizedTest
    @EnumSource
    void everyMethodAndArithmeticDelaysPivotsAcrossRanks(Systems.Kind kind) {
        Random random = new Random(kind.name().hashCode());
        int delayed = 0;
        for (int round = 0; round < 12; round++) {
            SparseMatrix a = Systems.random(kind, 2 * random.nextInt(1, 90), 0.02, round % 2 == 0, random);
            Options.Builder options = options()
                    .method(kind.method)
                    .matching(Matching.OFF)
                    .pivotThreshold(0.4)
                    .widestPanel(8)
                    .engine(Engine.SUPERNODAL);
            Factorization whole = factorize(a, options.build());
            delayed += new ShuffledRanks(2 + round % 5, round).call(rank -> options, onRanks -> {
                Factorization f = factorize(a, onRanks);
                assertAgrees(a, f, whole, 1e-12);
                return f.statistics().delayedPivots();
            });
        }
        assertThat(delayed > 100).isEqualTo(!kind.dominant);
    }

    @ParameterizedTest
    @EnumSource(names = {"LAP27", "STOKES", "CONVDIFF"})
    void theSameRanksGiveTheSameBitsInWhateverOrderPacketsCome(ModelProblem kind) {
        SparseMatrix a = kind.generate(12);
        assertThat(IntStream.rangeClosed(1, 4)
                        .mapToObj(seed -> new ShuffledRanks(3, seed)
                                .call(
                                        rank -> options().threads(1 + (seed + rank) % 3),
                                        onRanks -> solution(a, onRanks)))
                        .distinct())
                .hasSize(1);
    }

    @ParameterizedTest
    @EnumSource(names = {"LAP27", "CONVDIFF"})
    void eachRankCompressesItsPanels(ModelProblem kind) {
        SparseMatrix a = kind.generate(24);
        DenseMatrix b = Systems.rightHandSides(a.rows(), 2, false);
        new ShuffledRanks(2, 1).run(options().widestPanel(128).lowRank(1e-4), onRanks -> {
            Factorization f = factorize(a, onRanks);
            assertThat(Systems.backwardError(a, f.solve(b).x(), b)).isLessThan(1e-14);
            assertThat(f.isApproximate()).isTrue();
            assertThat(f.factorBytes()).isLessThan(f.statistics().fullRankBytes());
        });
    }

    @ParameterizedTest
    @CsvSource({"LAP27, 24", "STOKES, 16"})
    @Tag("slow")
    void ranksThatPageGiveTheSameBits(ModelProblem kind, int size, @TempDir Path folder) {
        SparseMatrix a = kind.generate(size);
        ShuffledRanks ranks = new ShuffledRanks(2, 1);
        long held = ranks.call(
                rank -> options(),
                onRanks -> factorize(a, onRanks).statistics().bytesByRank().get(1));
        DenseMatrix b = Systems.rightHandSides(a.rows(), 2, false);
        DenseMatrix expected = ranks.call(rank -> options(), onRanks -> solution(a, onRanks));
        ranks.run(options().scratch(folder).memoryLimit(held), onRanks -> {
            try (Factorization f = factorize(a, onRanks)) {
                assertThat(f.bytesWritten())
                        .isGreaterThan(f.statistics().bytesByRank().get(0)
                                + f.statistics().bytesByRank().get(1) / 2);
                assertThat(f.solveUnchecked(b, Transpose.NONE)).isEqualTo(expected);
            }
        });
    }

    @Test
    void aFactorOutlivesItsMeetingAndTakesNewValues() {
        SparseMatrix a = ModelProblem.CONVDIFF.generate(10);
        SparseMatrix doubled = Systems.times(a, (row, column) -> 2);
        DenseMatrix b = Systems.rightHandSides(a.rows(), 1, false);
        ShuffledRanks ranks = new ShuffledRanks(3, 1);
        Factorization f = ranks.call(rank -> options(), onRanks -> factorize(a, onRanks));
        assertThatIllegalStateException().isThrownBy(() -> f.solve(b)).withMessageContaining("onRoot");
        ranks.run(options(), unused -> {
            assertThat(Systems.backwardError(a, f.solve(b).x(), b)).isLessThan(1e-14);
            f.refactorize(
                    Systems.layout(a),
                    IntStream.range(0, a.storedEntries())
                            .mapToDouble(doubled::real)
                            .toArray());
            assertThat(Systems.backwardError(doubled, f.solve(b).x(), b)).isLessThan(1e-14);
        });
    }

    @Test
    void choleskyGivesWayToLdltOnAllRanks() {
        SparseMatrix a = Systems.times(ModelProblem.LAP3D.generate(12), (row, column) -> row == column ? 0.7 : 1);
        Factorization whole = factorize(a, options().build());
        new ShuffledRanks(4, 1).run(options(), onRanks -> {
            Factorization f = factorize(a, onRanks);
            assertThat(f.method()).isEqualTo(Method.LDLT);
            assertAgrees(a, f, whole, 1e-10);
        });
    }

    @Test
    void aSingularMatrixIsTheSameExceptionOnEveryRank() {
        for (int unknown : new int[] {0, 500, 999}) {
            SparseMatrix a = Systems.times(
                    ModelProblem.LAP3D.generate(10), (row, column) -> row == unknown || column == unknown ? 0 : 1);
            assertThat(ShuffledRanks.sharedFailure(
                            new ShuffledRanks(3, unknown).start(rank -> options(), onRanks -> solution(a, onRanks))))
                    .isInstanceOf(SingularMatrixException.class);
        }
    }

    @Test
    void oneRankWithTooLittleMemoryStopsAll() {
        SparseMatrix a = ModelProblem.LAP3D.generate(16);
        assertThat(ShuffledRanks.sharedFailure(new ShuffledRanks(3, 1)
                        .start(
                                rank -> options().memoryLimit(rank == 2 ? 1 << 16 : 1 << 30),
                                onRanks -> solution(a, onRanks))))
                .isInstanceOf(InsufficientMemoryException.class)
                .hasMessageContaining("rank 2");
    }

    @Test
    void aFailureInAnyTaskReachesAllAndLeavesThemInStep() {
        SparseMatrix a = ModelProblem.STOKES.generate(6);
        ShuffledRanks ranks = new ShuffledRanks(3, 1);
        AtomicInteger tasks = new AtomicInteger();
        DenseMatrix expected =
                ranks.call(rank -> options().beforeTask(tasks::incrementAndGet), onRanks -> solution(a, onRanks));
        assertThat(tasks).hasValueGreaterThan(50);
        for (int failing = 1; failing <= tasks.get(); failing += 1 + tasks.get() / 40) {
            AtomicInteger left = new AtomicInteger(failing);
            Runnable fault = () -> {
                if (left.decrementAndGet() == 0) {
                    throw new ArithmeticException("injected");
                }
            };
            assertThat(ShuffledRanks.sharedFailure(
                            ranks.start(rank -> options().beforeTask(fault), onRanks -> solution(a, onRanks))))
                    .hasMessage("injected");
        }
        assertThat(ranks.<DenseMatrix>call(rank -> options(), onRanks -> solution(a, onRanks)))
                .isEqualTo(expected);
        Systems.awaitNoThreads();
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 2})
    void anInterruptOfOneRankCancelsAll(int interrupted) {
        SparseMatrix a = ModelProblem.LAP3D.generate(12);
        Thread[] callers = new Thread[3];
        Runnable interrupt = () -> {
            callers[interrupted].interrupt();
            LockSupport.parkNanos(10_000_000);
        };
        assertThat(ShuffledRanks.sharedFailure(new ShuffledRanks(3, 1)
                        .start(
                                rank -> rank == interrupted ? options().beforeTask(interrupt) : options(),
                                onRanks -> solution(a, onRanks),
                                rank -> callers[rank] = Thread.currentThread())))
                .isInstanceOf(CancellationException.class);
        Systems.awaitNoThreads();
    }

    @Test
    void whatNeedsTheWholeFactorIsRefusedByName() {
        SparseMatrix a = ModelProblem.LAP3D.generate(12);
        DenseMatrix b = Systems.rightHandSides(a.rows(), 1, false);
        new ShuffledRanks(2, 1).run(options(), onRanks -> {
            Factorization f = factorize(a, onRanks);
            Map<String, ThrowingCallable> refused = Map.of(
                    "column engine",
                            () -> factorize(
                                    a, onRanks.toBuilder().engine(Engine.COLUMN).build()),
                    "static scheduler",
                            () -> factorize(
                                    a,
                                    onRanks.toBuilder()
                                            .scheduler(Scheduler.STATIC)
                                            .build()),
                    "Schur", () -> Arak.analyzeSchur(a, new int[] {1}, onRanks),
                    "half", () -> f.solveHalf(b, Transpose.NONE),
                    "factors", f::factors,
                    "inverse", f::inverseDiagonal,
                    "storing a", () -> f.save(new ByteArrayOutputStream()));
            refused.forEach((name, call) -> assertThatIllegalArgumentException()
                    .isThrownBy(call)
                    .withMessageContainingAll(name, "several ranks"));
            assertThat(Systems.backwardError(a, f.solve(b).x(), b)).isLessThan(1e-14);
        });
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 5, 8})
    void theRanksOwnEntriesAreSummedAndTheRootsAreBroadcast(int size) {
        SparseMatrix a = ModelProblem.HELMHOLTZ.generate(12);
        DenseMatrix b = Systems.rightHandSides(a.rows(), 20, true);
        ShuffledRanks ranks = new ShuffledRanks(size, 1);
        var sums = ranks
                .each((collectives, rank) ->
                        collectives.sum(Systems.times(a, (row, column) -> (row + column) % size == rank ? 1 : 0)
                                .compacted()))
                .stream()
                .map(CompletableFuture::join)
                .toList();
        assertThat(sums.get(0).orElseThrow().multiply(b)).isEqualTo(a.multiply(b));
        assertThat(sums.subList(1, size)).allMatch(Optional::isEmpty);
        assertThat(ranks.each((collectives, rank) -> collectives.broadcast(rank == 0 ? b : null)))
                .map(CompletableFuture::join)
                .containsOnly(b);
        var loads = ranks.each((collectives, rank) -> collectives.sum(
                rank == 0
                        ? DenseMatrix.of(1, 2, new double[] {0, 1}, new double[] {3, 4})
                        : DenseMatrix.of(1, 2, new double[] {rank, 1})));
        assertThat(loads.get(0).join())
                .contains(DenseMatrix.of(1, 2, new double[] {size * (size - 1) / 2.0, size}, new double[] {3, 4}));
    }

    @Test
    void aBadPartOrABadFileOnOneRankIsThrownOnAll() {
        ShuffledRanks ranks = new ShuffledRanks(6, 1);
        assertThat(ShuffledRanks.sharedFailure(
                        ranks.each((collectives, rank) -> collectives.sum(Systems.chain(rank == 5 ? 9 : 10)))))
                .hasMessageContaining("cannot be added");
        assertThat(ShuffledRanks.sharedFailure(ranks.each((collectives, rank) -> collectives.onEach(() -> {
                    if (rank == 3) {
                        throw new UncheckedIOException(new NoSuchFileException("part-3.mtx"));
                    }
                    return rank;
                }))))
                .hasCauseInstanceOf(NoSuchFileException.class);
        assertThat(ranks.each((collectives, rank) -> collectives.broadcast(7 + rank)))
                .map(CompletableFuture::join)
                .containsOnly(7);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1})
    @Timeout(value = 20, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
    void soIsACheckedExceptionAndTheRanksStayInStep(int failing) {
        ShuffledRanks ranks = new ShuffledRanks(3, 1);
        IntConsumer fault = rank -> {
            if (rank == failing) {
                throw Failures.rethrow(new NoSuchFileException("part.mtx"));
            }
        };
        assertThat(ShuffledRanks.sharedFailure(ranks.each((collectives, rank) -> collectives.onEach(() -> {
                    fault.accept(rank);
                    return rank;
                }))))
                .isInstanceOf(NoSuchFileException.class);
        SparseMatrix a = ModelProblem.LAP3D.generate(8);
        assertThat(ShuffledRanks.sharedFailure(ranks.start(
                        rank -> options().beforeTask(() -> fault.accept(rank)), onRanks -> solution(a, onRanks))))
                .isInstanceOf(NoSuchFileException.class);
        assertThat(ranks.each((collectives, rank) -> collectives.broadcast(7 + rank)))
                .map(CompletableFuture::join)
                .containsOnly(7);
    }

    @Test
    @Tag("slow")
    void aCalibrationOnRanksMeasuresTheNetwork(@TempDir Path folder) throws IOException {
        Calibration calibration = new ShuffledRanks(3, 1)
                .call(
                        rank -> options(),
                        onRanks -> Arak.calibrate(onRanks, Duration.ofSeconds(1), (stage, done) -> {}));
        calibration.save(folder.resolve("model"));
        assertThat(folder.resolve("model"))
                .content()
                .containsPattern("network-latency-seconds\\W+\\d")
                .containsPattern("network-bytes-per-second\\W+[1-9]");
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2, 3, 40})
    void moreRanksThanPanelsDoNoHarm(int order) {
        SparseMatrix.Builder diagonal = SparseMatrix.builder(order, order);
        IntStream.range(0, order).forEach(i -> diagonal.add(i, order - 1 - i, 2));
        double[] twos = DoubleStream.generate(() -> 2).limit(order).toArray();
        new ShuffledRanks(5, order).run(Options.builder(), onRanks -> {
            Factorization f = factorize(diagonal.build(), onRanks);
            assertThat(DoubleStream.of(f.solve(twos))).hasSize(order).allMatch(x -> Math.abs(x - 1) < 1e-15);
            assertThat(f.determinant().orElseThrow().logAbs()).isCloseTo(order * Math.log(2), within(1e-12));
            assertThat(f.analysis().prediction().seconds()).isFinite();
        });
    }

    static Stream<UnaryOperator<Options.Builder>> otherOptions() {
        return Stream.of(
                options -> options.precision(Precision.SINGLE),
                options -> options.staticPivoting(true),
                options -> options.matching(Matching.ON).scaling(false),
                options -> options.method(Method.LU).ordering(Ordering.MINIMUM_DEGREE),
                options -> options.regularization(saddleSigns(ModelProblem.STOKES.generate(7)), 1e-13, 1e-8),
                options -> options.threads(2).scheduler(Scheduler.WORK_STEALING),
                options -> options.threads(2).executor(ForkJoinPool.commonPool()));
    }

    @ParameterizedTest
    @MethodSource
    void otherOptions(UnaryOperator<Options.Builder> option) {
        SparseMatrix a = ModelProblem.STOKES.generate(7);
        DenseMatrix b = Systems.rightHandSides(a.rows(), 70, false);
        new ShuffledRanks(3, 1)
                .run(
                        option.apply(options()),
                        onRanks -> assertThat(Systems.backwardError(
                                        a, factorize(a, onRanks).solve(b).x(), b))
                                .isLessThanOrEqualTo(onRanks.tolerance()));
    }

    @Test
    void whatRestsOnSolvesWorksFromManyThreads() {
        SparseMatrix a = ModelProblem.LAP3D.generate(9);
        SparseMatrix unit = SparseMatrix.builder(a.rows(), 1).add(5, 0, 1).build();
        SparseMatrix changed = Systems.times(a, (row, column) -> row == 5 && column == 5 ? 7.0 / 6 : 1);
        DenseMatrix b = Systems.rightHandSides(a.rows(), 1, false);
        new ShuffledRanks(3, 1).run(options(), onRanks -> {
            Factorization f = factorize(a, onRanks);
            assertThat(IntStream.range(0, 8)
                            .parallel()
                            .mapToObj(turn -> f.solve(b).x())
                            .distinct())
                    .hasSize(1);
            assertThat(Systems.backwardError(changed, f.solveChanged(changed, b).x(), b))
                    .isLessThan(1e-14);
            assertThat(Systems.backwardError(
                            changed, f.plus(unit, unit).solve(b).x(), b))
                    .isLessThan(1e-14);
            assertThat(f.solveUnchecked(unit, new int[] {9}).real(0, 0))
                    .isCloseTo(f.solve(unit.toDense()).x().real(9, 0), within(1e-14));
            assertThat(Systems.backwardError(
                            a, Arak.leastSquares(a, 0, 1e-10, onRanks).solve(b), b))
                    .isLessThan(1e-13);
        });
    }

    private static int[] saddleSigns(SparseMatrix a) {
        DenseMatrix dense = a.toDense();
        return IntStream.range(0, a.rows())
                .map(i -> dense.real(i, i) > 0 ? 1 : -1)
                .toArray();
    }
}
