package dev.arak;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.arak.kernels.disk.ScratchFile;
import dev.arak.matrix.DenseMatrix;
import dev.arak.matrix.SparseMatrix;
import dev.arak.models.internal.Notes;
import dev.arak.solver.calibration.DiskCalibration;
import dev.arak.solver.machine.DeviceModel;
import dev.arak.solver.machine.Scratch;
import dev.arak.testmatrices.ModelProblem;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Factors in a scratch file. */
class PagingTest {
    @TempDir
    Path folder;

    private static Options.Builder options() {
        return Options.builder()
                .cpuOnly()
                .engine(Engine.SUPERNODAL)
                .ordering(Ordering.NESTED_DISSECTION)
                .widestPanel(32);
    }

    private static Factorization factorize(SparseMatrix a, Options.Builder options) {
        return Arak.analyze(a, options.build()).factorize(a);
    }

    /** With the least memory, to within a fifth, that will do. */
    private Options.Builder paged(SparseMatrix a, Options.Builder options) {
        for (long limit = 1 << 19; ; limit += limit / 5) {
            try (Factorization f = factorize(a, options.scratch(folder).memoryLimit(limit))) {
                assertThat(f.bytesWritten()).isPositive();
                return options.memoryLimit(limit + limit / 5);
            } catch (InsufficientMemoryException tooLittle) {
                assertThat(tooLittle).hasMessageContaining("limit");
            }
        }
    }

    @AfterEach
    void noFileIsLeft() throws IOException {
        assertThat(folder).isEmptyDirectory();
        if (OS.LINUX.isCurrentOs()) {
            assertThat(openScratchFiles()).isZero();
        }
    }

    @Tag("slow")
    @ParameterizedTest
    @CsvSource({
        "LAP3D, 22, DOUBLE, 1",
        "LAP27, 18, MIXED, 3",
        "CONVDIFF, 18, DOUBLE, 4",
        "HELMHOLTZ, 18, DOUBLE, 2",
        "STOKES, 13, DOUBLE, 3"
    })
    void everyUseGivesTheBitsThatItGivesOnTheHeap(ModelProblem kind, int size, Precision precision, int threads)
            throws IOException {
        SparseMatrix a = kind.generate(size);
        Factorization whole = factorize(a, options().precision(precision));
        Options.Builder options = paged(a, options().precision(precision).threads(threads));
        try (Factorization f = factorize(a, options)) {
            assertThat(folder).isEmptyDirectory();
            assertThat(f.statistics().bytesRead()).isPositive();
            assertThat(f.analysis().prediction().diskBytes()).isBetween(f.bytesWritten() / 2, f.bytesWritten());
            assertThat(f.statistics().delayedPivots())
                    .isEqualTo(whole.statistics().delayedPivots());
            for (int columns : new int[] {1, 7}) {
                DenseMatrix b = Systems.rightHandSides(a.rows(), columns, false);
                assertThat(f.solve(b, Transpose.PLAIN).x())
                        .isEqualTo(whole.solve(b, Transpose.PLAIN).x());
            }
            assertThat(f.determinant().map(Determinant::logAbs))
                    .isEqualTo(whole.determinant().map(Determinant::logAbs));
            if (precision == Precision.DOUBLE) {
                assertThat(f.inverseDiagonal()).isEqualTo(whole.inverseDiagonal());
            }
            ByteArrayOutputStream stored = new ByteArrayOutputStream();
            f.save(stored);
            try (Factorization loaded = Arak.load(new ByteArrayInputStream(stored.toByteArray()), options.build())) {
                DenseMatrix b = Systems.rightHandSides(a.rows(), 1, false);
                assertThat(loaded.solve(b).x()).isEqualTo(whole.solve(b).x());
                assertThat(loaded.bytesWritten()).isPositive();
            }
        }
    }

    @Tag("slow")
    @ParameterizedTest
    @EnumSource(names = {"LAP27", "CONVDIFF"})
    void soDoesACompressedFactor(ModelProblem kind) {
        SparseMatrix a = kind.generate(24);
        DenseMatrix b = Systems.rightHandSides(a.rows(), 4, false);
        Options.Builder options = options().widestPanel(128).lowRank(1e-3);
        Factorization whole = factorize(a, options);
        try (Factorization f = factorize(
                a, options.scratch(folder).memoryLimit(whole.factorBytes()).threads(1))) {
            assertThat(f.bytesWritten()).isPositive();
            assertThat(f.isApproximate()).isTrue();
            assertThat(f.solveUnchecked(b, Transpose.NONE)).isEqualTo(whole.solveUnchecked(b, Transpose.NONE));
        }
    }

    @ParameterizedTest
    @CsvSource({"LAP3D, 20, 0", "STOKES, 12, 0", "HELMHOLTZ, 16, 0", "CONVDIFF, 24, 1e-3"})
    void aStoredFactorIsSolvedFromWhereItLies(ModelProblem kind, int size, double lowRank, @TempDir Path elsewhere)
            throws IOException {
        SparseMatrix a = kind.generate(size);
        Factorization whole =
                factorize(a, options().widestPanel(lowRank > 0 ? 128 : 32).lowRank(lowRank));
        Path file = elsewhere.resolve("a.arak");
        whole.save(file);
        try (Factorization f = Arak.load(
                file, Options.builder().memoryLimit(whole.factorBytes() / 4).build())) {
            for (int columns : new int[] {1, 7}) {
                DenseMatrix b = Systems.rightHandSides(a.rows(), columns, false);
                assertThat(f.solveUnchecked(b, Transpose.NONE)).isEqualTo(whole.solveUnchecked(b, Transpose.NONE));
            }
            assertThat(f.statistics().bytesRead()).isGreaterThan(whole.factorBytes());
            assertThat(f.bytesWritten()).isZero();
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aStoredFactorThatChangesUnderItsSolvesGivesAnError(boolean replaced, @TempDir Path elsewhere)
            throws IOException {
        SparseMatrix a = ModelProblem.LAP3D.generate(20);
        Path file = elsewhere.resolve("a.arak");
        factorize(a, options()).save(file);
        try (Factorization f =
                Arak.load(file, Options.builder().memoryLimit(1 << 20).build())) {
            ByteArrayOutputStream other = new ByteArrayOutputStream();
            factorize(a.plus(2, a), options()).save(other);
            Files.write(file, replaced ? other.toByteArray() : Arrays.copyOf(other.toByteArray(), 1000));
            assertThatThrownBy(() -> f.solve(Systems.rightHandSides(a.rows(), 1, false)))
                    .isInstanceOf(UncheckedIOException.class)
                    .hasMessageContainingAll("a.arak", "has changed");
        }
    }

    @Tag("slow")
    @ParameterizedTest
    @CsvSource({"LAP3D, 18", "CONVDIFF, 14", "HELMHOLTZ, 14", "STOKES, 11"})
    void anInverseIsPagedToo(ModelProblem kind, int size) {
        SparseMatrix a = kind.generate(size);
        AtomicLong written = new AtomicLong();
        try (Factorization f = factorize(
                a,
                paged(a, options().threads(2))
                        .onTransfer((bytes, writing) -> written.addAndGet(writing ? bytes.remaining() : 0)))) {
            written.set(0);
            assertThat(f.inverseOnPattern()).isEqualTo(factorize(a, options()).inverseOnPattern());
            assertThat(written).hasValueGreaterThan(f.factorBytes() / 2);
        }
    }

    @Test
    void theDiskIsMeasured() {
        Notes notes = new Notes();
        DiskCalibration.measure(
                new Scratch(folder, (bytes, writing) -> LockSupport.parkNanos(bytes.remaining() * 10L)), 1, notes);
        assertThat(notes.numbers())
                .containsOnlyKeys(
                        DeviceModel.DISK_LATENCY, DeviceModel.DISK_BANDWIDTH, DeviceModel.CACHED_DISK_BANDWIDTH);
        assertThat(notes.number(DeviceModel.DISK_BANDWIDTH, 0)).isStrictlyBetween(0.0, 2e8);
    }

    /** Stops in the middle of a factorization, and says so. */
    public static final class Stuck {
        public static void main(String[] arguments) {
            factorize(
                    ModelProblem.LAP3D.generate(20),
                    options()
                            .threads(1)
                            .scratch(Path.of(arguments[0]))
                            .memoryLimit(4 << 20)
                            .onTransfer((bytes, writing) -> {
                                if (!writing) {
                                    System.out.println("paging");
                                    LockSupport.parkNanos(60_000_000_000L);
                                }
                            }));
        }
    }

    @Tag("slow")
    @Test
    void aKilledProcessLeavesNoFile() throws Exception {
        Process process = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx200m",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Stuck.class.getName(),
                        folder.toString())
                .start();
        try {
            assertThat(process.inputReader().readLine()).isEqualTo("paging");
        } finally {
            process.destroyForcibly().waitFor();
        }
    }

    @Test
    void aSchurComplementHasTheSameBits() {
        SparseMatrix a = ModelProblem.LAP3D.generate(20);
        int[] kept = IntStream.range(0, 60).toArray();
        AtomicInteger transfers = new AtomicInteger();
        SchurComplement whole = Arak.analyzeSchur(a, kept, options().build()).factorize(a);
        DenseMatrix b = Systems.rightHandSides(a.rows(), 1, false);
        try (SchurComplement schur = Arak.analyzeSchur(
                        a,
                        kept,
                        options()
                                .scratch(folder)
                                .memoryLimit(4 << 20)
                                .onTransfer((bytes, writing) -> transfers.incrementAndGet())
                                .build())
                .factorize(a)) {
            assertThat(schur.matrix()).isEqualTo(whole.matrix());
            assertThat(schur.reduce(b)).isEqualTo(whole.reduce(b));
            assertThat(transfers).hasPositiveValue();
        }
    }

    @Test
    @EnabledOnOs(value = OS.LINUX, disabledReason = "counts the open files in /proc")
    void aSearchForTheNullSpaceThatFailsClosesItsFile() {
        SparseMatrix a = ModelProblem.LAP3D.generate(18);
        Options options = options()
                .threads(1)
                .scratch(folder)
                .memoryLimit(4 << 20)
                .onTransfer((bytes, writing) -> {
                    if (StackWalker.getInstance()
                            .walk(frames -> frames.anyMatch(
                                    frame -> frame.getClassName().endsWith("NullSearch")))) {
                        throw new IOException("failed with " + openScratchFiles() + " open");
                    }
                })
                .build();
        assertThatThrownBy(() -> Arak.leastSquares(a, 0, 0, options)).hasMessageEndingWith("failed with 1 open");
    }

    private int openScratchFiles() throws IOException {
        int count = 0;
        try (DirectoryStream<Path> descriptors = Files.newDirectoryStream(Path.of("/proc/self/fd"))) {
            for (Path descriptor : descriptors) {
                try {
                    count += Files.readSymbolicLink(descriptor).startsWith(folder.toRealPath()) ? 1 : 0;
                } catch (NoSuchFileException closedMeanwhile) {
                    // By another thread.
                }
            }
        }
        return count;
    }

    @Test
    void whatFitsStaysOnTheHeapAndARefusalNamesTheWayOut() {
        SparseMatrix a = ModelProblem.LAP3D.generate(16);
        assertThat(factorize(a, options().scratch(folder)).bytesWritten()).isZero();
        assertThatThrownBy(() -> factorize(a, options().memoryLimit(1 << 20)))
                .isInstanceOf(InsufficientMemoryException.class)
                .hasMessageContaining("scratch folder");
        assertThatThrownBy(() -> factorize(a, paged(a, options()).scratch(folder.resolve("absent"))))
                .isInstanceOf(UncheckedIOException.class)
                .hasMessageContaining("no such folder");
        assertThatThrownBy(() -> new ScratchFile(folder, Long.MAX_VALUE, ScratchFile.Hook.NONE))
                .hasMessageContaining("free");
    }

    @Tag("slow")
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void whicheverTransferFailsOrIsDamagedNoAnswerIsWrong(boolean damages) {
        SparseMatrix a = ModelProblem.LAP3D.generate(13);
        DenseMatrix b = Systems.rightHandSides(a.rows(), 1, false);
        DenseMatrix expected = factorize(a, options()).solveUnchecked(b, Transpose.NONE);
        AtomicInteger untilFault = new AtomicInteger(-1);
        Analysis analysis = Arak.analyze(
                a,
                paged(a, options().threads(1))
                        .onTransfer((bytes, writing) -> {
                            if (untilFault.getAndDecrement() == 0) {
                                if (!damages) {
                                    throw new IOException("No space left on device");
                                }
                                bytes.put(8, (byte) (bytes.get(8) ^ 1));
                            }
                        })
                        .build());
        int errors = 0;
        for (int k = 0; k == 0 || untilFault.get() < 0; k++) {
            untilFault.set(k);
            try (Factorization f = analysis.factorize(a)) {
                assertThat(f.solveUnchecked(b, Transpose.NONE)).isEqualTo(expected);
                assertThat(damages || untilFault.get() >= 0).isTrue();
            } catch (UncheckedIOException fault) {
                assertThat(fault).hasMessageContaining(damages ? "damaged" : "No space");
                errors++;
            }
        }
        assertThat(errors).isGreaterThan(50);
    }

    @Test
    void anInterruptedSolveLeavesTheFactorWhole() {
        SparseMatrix a = ModelProblem.LAP3D.generate(18);
        DenseMatrix b = Systems.rightHandSides(a.rows(), 1, false);
        AtomicBoolean interrupts = new AtomicBoolean();
        try (Factorization f = factorize(a, paged(a, options().threads(1)).onTransfer((bytes, writing) -> {
            if (interrupts.getAndSet(false)) {
                Thread.currentThread().interrupt();
            }
        }))) {
            interrupts.set(true);
            assertThatThrownBy(() -> f.solve(b)).isInstanceOf(CancellationException.class);
            assertThat(Thread.interrupted()).isTrue();
            assertThat(f.solve(b).backwardError()).isLessThan(1e-14);
        }
    }
}
