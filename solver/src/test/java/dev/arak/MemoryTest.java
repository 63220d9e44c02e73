package dev.arak;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.arak.matrix.DenseMatrix;
import dev.arak.matrix.SparseMatrix;
import dev.arak.matrix.Symmetry;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** {@link Server} runs in a small JVM that ends at its first {@link OutOfMemoryError}. */
class MemoryTest {
    @Tag("slow")
    @ParameterizedTest
    @ValueSource(strings = {"G1", "Parallel", "Serial"})
    void aFullHeapIsRefusedBeforeAnAllocationFails(String collector, @TempDir Path folder) throws Exception {
        assertSucceeds(Server.class, collector, folder);
    }

    @Test
    @Tag("slow")
    void aHostsOwnDataDoNotStopSmallWork(@TempDir Path folder) throws Exception {
        assertSucceeds(CrowdedHost.class, "G1", folder);
    }

    private static void assertSucceeds(Class<?> program, String collector, Path folder) throws Exception {
        Path output = folder.resolve("output");
        Process server = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xmx160m",
                        "-XX:+ExitOnOutOfMemoryError",
                        "-XX:TieredStopAtLevel=1",
                        "-XX:+Use" + collector + "GC",
                        "-cp",
                        System.getProperty("java.class.path"),
                        program.getName())
                .redirectErrorStream(true)
                .redirectOutput(output.toFile())
                .start();
        int exit = server.waitFor();
        assertThat(exit).as(Files.readString(output)).isZero();
    }

    /** Weakly grounded pairs under one constraint: half the pivots are delayed into the root. */
    static SparseMatrix delaying(int n) {
        SparseMatrix.Builder a = SparseMatrix.builder(n + 1, Symmetry.SYMMETRIC);
        for (int i = 0; i < n; i += 2) {
            a.add(i, i, 1)
                    .add(i + 1, i, -1)
                    .add(i + 1, i + 1, 1.001)
                    .add(n, i, 1)
                    .add(n, i + 1, 1);
        }
        return a.build();
    }

    @Test
    void aLimitBoundsThePlanTheGrowthTheComplementAndALoad() throws IOException {
        SparseMatrix a = delaying(1200);
        Factorization free = Arak.analyze(a, limited(Long.MAX_VALUE)).factorize(a);
        assertThat(free.factorBytes()).isGreaterThan(2 * free.statistics().fullRankBytes());
        assertThatThrownBy(() -> Arak.analyze(a, limited(free.statistics().fullRankBytes() / 2))
                        .factorize(a))
                .isInstanceOf(InsufficientMemoryException.class)
                .hasMessageContainingAll("the factorization needs", "memory limit");
        assertThatThrownBy(() -> Arak.analyze(a, limited(free.factorBytes())).factorize(a))
                .hasMessageContainingAll("the growing factor needs", "memory limit");
        Analysis ample = Arak.analyze(a, limited(5 * free.factorBytes()));
        for (int round = 0; round < 8; round++) {
            try (Factorization f = ample.factorize(a)) {
                assertThat(f.statistics().delayedPivots())
                        .isEqualTo(free.statistics().delayedPivots());
            }
        }
        assertThatThrownBy(() -> Arak.analyzeSchur(a, IntStream.range(0, 1000).toArray(), limited(8 << 20))
                        .factorize(a))
                .hasMessageContaining("the Schur complement needs");
        assertThatThrownBy(() ->
                        Arak.load(new ByteArrayInputStream(StoredBytes.of(free)), limited(free.factorBytes() / 2)))
                .isInstanceOf(InsufficientMemoryException.class);
    }

    @ParameterizedTest
    @EnumSource(names = {"SUPERNODAL", "COLUMN"})
    void thePredictedHeapHoldsTheMatrixAsTheCallerStoresIt(Engine engine) {
        int n = 2000;
        SparseMatrix.Builder lean = SparseMatrix.builder(n, Symmetry.SYMMETRIC);
        SparseMatrix.Builder padded = SparseMatrix.builder(n, Symmetry.SYMMETRIC);
        for (int i = 0; i < n; i++) {
            lean.add(i, i, 4 + i).add(i, i / 2, -1);
            padded.add(i, i, 4 + i).add(i, i / 2, -1);
            for (int j = Math.max(0, i - 50); j < i; j++) {
                padded.add(i, j, 0);
            }
        }
        Options options =
                Options.builder().cpuOnly().ignoreZeros(true).engine(engine).build();
        SparseMatrix taken = lean.build();
        Analysis plain = Arak.analyze(taken, options);
        for (SparseMatrix given : List.of(padded.build(), taken.expanded())) {
            Analysis analysis = Arak.analyze(given, options);
            assertThat(analysis.factorNonzeros()).isEqualTo(plain.factorNonzeros());
            long bytes = (long) given.storedEntries() * (Integer.BYTES + Double.BYTES);
            assertThat(analysis.prediction().heapBytes() - plain.prediction().heapBytes())
                    .isBetween(bytes, 3 * bytes);
            assertThat(analysis.simulate(4, 0, 0).heapBytes()
                            - plain.simulate(4, 0, 0).heapBytes())
                    .isBetween(bytes, 3 * bytes);
            assertThat(analysis.heapBytesByRank())
                    .containsExactly(analysis.prediction().heapBytes());
        }
    }

    private static Options limited(long bytes) {
        return strict().engine(Engine.SUPERNODAL).memoryLimit(bytes).build();
    }

    /** A threshold that the caller chose is never relaxed. */
    private static Options.Builder strict() {
        return Options.builder().pivotThreshold(0.02);
    }

    static final class CrowdedHost {
        private CrowdedHost() {}

        public static void main(String[] arguments) {
            solvesOrRefusesBesideLargeFactors();
            SparseMatrix small = Systems.chain(500);
            SparseMatrix modest = Systems.chain(30_000);
            Factorization f = Arak.analyze(small).factorize(small);
            Factorization g = Arak.analyze(modest).factorize(modest);
            List<byte[]> own = new ArrayList<>();
            fillTo(0.83, own);
            assertThat(collectionsDuring(200, () -> g.solve(new double[30_000])))
                    .isLessThan(10);
            fillTo(0.93, own);
            assertThat(collectionsDuring(3000, () -> f.solve(new double[500]))).isLessThan(3);
            assertThat(own).isNotEmpty();
        }

        /** From sizes that fit, through those where only the factor does, to those where nothing does. */
        private static void solvesOrRefusesBesideLargeFactors() {
            int solvesRefused = 0;
            for (int n = 450_000; n < 900_000; n += 75_000) {
                boolean factorized = false;
                try {
                    SparseMatrix a = Systems.chain(n);
                    Factorization f = Arak.analyze(a).factorize(a);
                    factorized = true;
                    f.solve(new double[n]);
                    f.determinant();
                } catch (InsufficientMemoryException refusal) {
                    assertThat(refusal).hasMessageContaining("holds");
                    solvesRefused += factorized ? 1 : 0;
                }
            }
            assertThat(solvesRefused).isPositive();
        }

        private static void fillTo(double share, List<byte[]> own) {
            System.gc();
            Runtime heap = Runtime.getRuntime();
            for (long held = heap.totalMemory() - heap.freeMemory(); held < share * heap.maxMemory(); held += 4096) {
                own.add(new byte[4080]);
            }
        }

        private static long collectionsDuring(int times, Runnable work) {
            GarbageCollectorMXBean full = ManagementFactory.getGarbageCollectorMXBeans().stream()
                    .filter(collector -> collector.getName().equals("G1 Old Generation"))
                    .findAny()
                    .orElseThrow();
            long before = full.getCollectionCount();
            IntStream.range(0, times).forEach(time -> work.run());
            return full.getCollectionCount() - before;
        }
    }

    static final class Server {
        private static final Options OPTIONS = Options.builder()
                .cpuOnly()
                .engine(Engine.SUPERNODAL)
                .ordering(Ordering.NATURAL)
                .build();

        private Server() {}

        public static void main(String[] arguments) {
            int most = fill(band(10_000));
            assertThat(most).as("open factors of 10 MB").isGreaterThanOrEqualTo(10);
            assertThat(fill(band(10_000))).as("once those are garbage").isGreaterThanOrEqualTo(most - 1);
            SparseMatrix band = band(20_000);
            List<Analysis> idle = new ArrayList<>();
            while (idle.size() < most / 2 + 3) {
                idle.add(Arak.analyze(band, OPTIONS));
                idle.get(idle.size() - 1).factorize(band).close();
            }
            idle.clear();
            Factorization f = Arak.analyze(band, OPTIONS).factorize(band);
            DenseMatrix b = DenseMatrix.of(20_000, 200, new double[20_000 * 200]);
            assertRefused(() -> Stream.generate(() -> f.solve(b)).limit(6).forEach(new ArrayList<>()::add));
            assertRefused(() -> Arak.analyzeSchur(band, IntStream.range(0, 3000).toArray(), OPTIONS)
                    .factorize(band));
            SparseMatrix delaying = delaying(12_000);
            for (Engine engine : List.of(Engine.SUPERNODAL, Engine.COLUMN)) {
                assertRefused(() ->
                        Arak.analyze(delaying, strict().engine(engine).build()).factorize(delaying));
            }
        }

        /** Its factor takes a kilobyte for each unknown. */
        private static SparseMatrix band(int n) {
            SparseMatrix.Builder a = SparseMatrix.builder(n, Symmetry.SYMMETRIC);
            for (int i = 0; i < n; i++) {
                a.add(i, i, 4).add(i, Math.max(0, i - 1), -1).add(i, Math.max(0, i - 40), -1);
            }
            return a.build();
        }

        /** Two threads open factors until the heap is full. */
        private static int fill(SparseMatrix a) {
            Analysis analysis = Arak.analyze(a, OPTIONS);
            List<Factorization> open = Collections.synchronizedList(new ArrayList<>());
            Runnable opener = () -> assertRefused(() -> {
                while (true) {
                    open.add(analysis.factorize(a));
                }
            });
            CompletableFuture<Void> other = CompletableFuture.runAsync(opener);
            opener.run();
            other.join();
            // Each may have been refused for what was promised to the other.
            opener.run();
            return open.size();
        }

        private static void assertRefused(Runnable work) {
            assertThatThrownBy(work::run)
                    .isInstanceOf(InsufficientMemoryException.class)
                    .hasMessageContaining("holds");
        }
    }
}
