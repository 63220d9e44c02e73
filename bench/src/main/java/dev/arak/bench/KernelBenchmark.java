package dev.arak.bench;

import dev.arak.kernels.Form;
import dev.arak.kernels.NumberType;
import dev.arak.kernels.factor.PanelKernels;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.AuxCounters;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;

/** The panel kernels on one core. The rows named {@code flops}, in operations a nanosecond, are Gflop/s. */
@State(Scope.Thread)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Fork(value = 1, jvmArgsAppend = "--add-modules=jdk.incubator.vector")
@Warmup(iterations = 3, time = 1)
@Measurement(iterations = 3, time = 1)
@SuppressWarnings("NullAway.Init")
public class KernelBenchmark {
    @Param({"16", "64", "200"})
    int width;

    @Param({"600"})
    int below;

    @Param({"POTRF", "SYTRF", "GETRF"})
    Form form;

    /** BLAS's letter: s, d, c or z. */
    @Param({"d"})
    String arithmetic;

    @Param({"true"})
    boolean vectorized;

    private PanelKernels kernels;
    private double weight;

    @AuxCounters
    @State(Scope.Thread)
    public static class Counter {
        public double flops;
    }

    @Setup
    public void prepare() {
        NumberType type = new NumberType("sc".contains(arithmetic), "cz".contains(arithmetic));
        weight = form.operations(type, 1);
        kernels = TwoPanels.prepare(type, form, vectorized, width, below);
    }

    /** The first panel's update of the second, with its packing and scatter. */
    @Benchmark
    public void gemm(Counter counter) {
        kernels.open(1, 0, below);
        kernels.update(0, 0, width);
        counter.flops += weight * 2.0 * (below - width / 2.0) * width * width;
    }

    /** The diagonal block, with the loading of its entries. */
    @Benchmark
    public void diagonal(Counter counter) {
        kernels.open(0, 0, width);
        kernels.assemble();
        kernels.factorDiagonal(0);
        kernels.finish(0);
        counter.flops += weight * Math.pow(width, 3) / 3;
    }

    /** The diagonal block and the TRSM below it, with the loading of their entries. */
    @Benchmark
    public void panel(Counter counter) {
        kernels.open(0, 0, width + below);
        kernels.assemble();
        kernels.factor(0);
        counter.flops += weight * (below + width / 3.0) * width * width;
    }
}
