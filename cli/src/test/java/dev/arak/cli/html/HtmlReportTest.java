package dev.arak.cli.html;

import static org.assertj.core.api.Assertions.assertThat;

import dev.arak.Analysis;
import dev.arak.Arak;
import dev.arak.Calibration;
import dev.arak.Factorization;
import dev.arak.Options;
import dev.arak.ProcessorModel;
import dev.arak.TracedTask;
import dev.arak.matrix.SparseMatrix;
import dev.arak.matrix.Symmetry;
import dev.arak.models.Arithmetic;
import dev.arak.models.CostModel;
import dev.arak.models.Device;
import dev.arak.models.Kernel;
import dev.arak.models.KernelCost;
import dev.arak.testmatrices.ModelProblem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HtmlReportTest {
    private static final String MARKUP = "</title><script>document.body.remove()</script><img src=x>&amp;\"'.mtx";
    private static final List<String> KERNELS =
            List.of("potrf", "trsmcblk2d", "trsmblok2d", "gemmcblk2d2d", "gemmblok2d2d", "finish");

    @TempDir
    Path folder;

    private Path write(HtmlReport page) throws IOException {
        Path file = folder.resolve("report.html");
        page.write(file, List.of(Map.entry(MARKUP, MARKUP)));
        return file;
    }

    private Document parse(HtmlReport page) throws IOException {
        return Jsoup.parse(write(page));
    }

    private static HtmlReport solved(SparseMatrix a) {
        HtmlReport page = new HtmlReport(MARKUP);
        Analysis analysis =
                Arak.analyze(a, Options.builder().cpuOnly().threads(2).build());
        page.matrix(a);
        page.factor(analysis);
        try (Factorization factorization = analysis.factorize(a)) {
            page.schedule(factorization.trace());
        }
        return page;
    }

    private static TracedTask task(String kernel, int worker, double start, double end) {
        Device device = worker % 8 == 7 ? Device.GPU : Device.CPU;
        return new TracedTask(
                kernel, 300, 200, 100, 1e7, 0, device, worker, start, end, (end - start) * (0.5 + start % 1));
    }

    /** A processor whose GEMM takes a latency and then runs at a constant rate. */
    private static Calibration.Processor processor(
            String name, double latency, double flopsPerSecond, Map<Long, Integer> plan) {
        KernelCost cost = (m, n, k) -> latency + 2.0 * m * n * k / flopsPerSecond;
        CostModel model = new CostModel() {
            @Override
            public String name() {
                return name;
            }

            @Override
            public KernelCost cost(Arithmetic arithmetic, Kernel kernel) {
                return cost;
            }
        };
        var timings = IntStream.rangeClosed(1, 200)
                .mapToObj(n -> new Calibration.Timing(
                        Arithmetic.DOUBLE, Kernel.GEMM_CBLK_2D2D, 1, n, n, n, 2.0 * n * n * n, cost.seconds(n, n, n)))
                .toList();
        var fit = new Calibration.Fit(Device.CPU, Arithmetic.DOUBLE, Kernel.GEMM_CBLK_2D2D, timings.size(), 0, 0);
        return new Calibration.Processor(name, model, List.of(fit), timings, Map.of("dot", new TreeMap<>(plan)));
    }

    @Tag("slow")
    @Test
    void aBrowserDrawsEveryFigureAndShowsNamesAsText() throws IOException, InterruptedException {
        HtmlReport page = solved(ModelProblem.LAP3D.generate(14));
        page.convergence(new double[] {1e-6, 1e-11, 1e-16}, 1e-14);
        page.calibration(List.of(
                processor("core", 0, 1e10, Map.of(0L, 1)),
                processor(MARKUP, 1e-5, 1e11, Map.of(0L, 1, 5000L, ProcessorModel.DEVICE))));
        Rendering rendering = Rendering.of(write(page));

        Document dom = rendering.dom();
        assertThat(dom.select("figure").eachAttr("id"))
                .containsExactly("matrix", "factor", "schedule", "prediction", "convergence", "fits", "plans")
                .allSatisfy(
                        figure -> assertThat(rendering.ink(figure)).as(figure).isGreaterThan(10));
        assertThat(rendering.ink("factor")).as("fill").isGreaterThan(rendering.ink("matrix"));
        assertThat(dom.select("head title, h1, th, td").eachText()).hasSize(4).containsOnly(MARKUP);
        assertThat(dom.select("#fits .legend").text()).endsWith(MARKUP);
        assertThat(dom.select("script, link, [src]")).isEmpty();
        assertThat(dom.select("[href]").eachAttr("href")).isNotEmpty().allMatch(uri -> uri.startsWith("data:"));
    }

    @ParameterizedTest
    @CsvSource({"2500, 2", "100000, 12", "100000, 72", "100000, 5000"})
    void aMillionUnknownsAndAnyScheduleFitInTwoMegabytes(int tasks, int workers) throws IOException {
        Random random = new Random(1);
        int order = 1_000_000;
        SparseMatrix.Builder scattered = SparseMatrix.builder(order, order);
        IntStream.range(0, order / 4).forEach(unused -> scattered.add(random.nextInt(order), random.nextInt(order), 1));
        SparseMatrix a = scattered.build();
        HtmlReport page = new HtmlReport("large");
        // Noise compresses worse than any factor, so it stands in for that too.
        page.matrix(a);
        page.matrix(a);
        page.schedule(IntStream.range(0, tasks)
                .mapToObj(i -> {
                    double start = (double) i / workers;
                    return task(
                            KERNELS.get(random.nextInt(KERNELS.size())),
                            i % workers,
                            start,
                            start + random.nextDouble());
                })
                .toList());
        assertThat(Files.size(write(page))).isLessThan(2_000_000);
    }

    @ParameterizedTest
    @CsvSource({"0, 0", "1, 4"})
    void theSmallestMatricesMakeAPage(int order, int figures) throws IOException {
        SparseMatrix.Builder builder = SparseMatrix.builder(order, order);
        IntStream.range(0, order).forEach(i -> builder.add(i, i, 2));
        HtmlReport page = solved(builder.build());
        page.convergence(new double[] {0}, 1e-14);
        Document dom = parse(page);
        assertThat(dom.select("figure:not(#convergence)")).hasSize(figures);
        assertThat(dom.select("#convergence .legend").text()).contains("ends at 0 ");
    }

    @Test
    void aStoredTriangleIsMirroredAndCellsOfUnequalSizeAreWeighed() {
        SparseMatrix a = SparseMatrix.builder(3, Symmetry.SYMMETRIC)
                .add(0, 0, 1)
                .add(2, 0, 1)
                .add(2, 2, 1)
                .build();
        assertThat(PatternFigure.density(a, 2)).containsExactly(0.25, 0.5, 0.5, 1);
    }

    @Test
    void theScheduleNamesItsLanesAndSumsItsKernels() throws IOException {
        HtmlReport page = new HtmlReport("schedule");
        page.predictedSchedule(List.of(task("potrf", 0, 0, 1), task("potrf", 0, 1, 2), task("gemmblok2d2d", 7, 1, 2)));
        Document dom = parse(page);
        assertThat(dom.select("text").eachText()).contains("core 0", "device 0");
        assertThat(dom.select("figcaption").text()).contains("3 tasks on 2 workers, busy for 75% of 2 s");
        assertThat(dom.select("li").eachText()).containsExactly("gemmblok2d2d 1 s", "potrf 2 s");
    }

    @Test
    void aDeviceWinsFromWhereItsLatencyIsRepaid() throws IOException {
        HtmlReport page = new HtmlReport("calibration");
        // 90 µs + x / 1e11 is less than x / 1e10 from x = 1e6.
        page.calibration(List.of(
                processor("core", 0, 1e10, Map.of(0L, 1, 4096L, 2)),
                processor("fast", 9e-5, 1e11, Map.of(0L, 1, 5000L, ProcessorModel.DEVICE)),
                processor("slow", 9e-5, 1e9, Map.of(0L, 1))));
        Document dom = parse(page);
        List<String> notes = dom.select(".note").eachText();
        assertThat(notes.get(1)).matches("device 0: 0% median error, wins from (9[89]\\d k|1(\\.0[12])? M)flop");
        assertThat(notes.get(2)).endsWith("no lasting win");
        assertThat(dom.select("#plans .inside").eachText()).contains("2 threads from 4,096", "device from 5,000");
    }
}
