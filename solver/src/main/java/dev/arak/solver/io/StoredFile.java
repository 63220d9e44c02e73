package dev.arak.solver.io;

import dev.arak.Method;
import dev.arak.Options;
import dev.arak.kernels.Form;
import dev.arak.kernels.bytes.Decoder;
import dev.arak.kernels.bytes.Encoder;
import dev.arak.matrix.MatrixFormatException;
import dev.arak.matrix.SparseMatrix;
import dev.arak.matrix.access.InputFile;
import dev.arak.solver.analysis.AnalyzedMatrix;
import dev.arak.solver.analysis.EngineKind;
import dev.arak.solver.analysis.ValueMap;
import dev.arak.solver.driver.Instance;
import dev.arak.solver.driver.Strategy;
import dev.arak.solver.engine.NumericFactor;
import dev.arak.solver.engine.Outline;
import dev.arak.solver.engine.Problem;
import dev.arak.solver.engine.Settings;
import dev.arak.solver.machine.Log;
import dev.arak.solver.memory.Heap;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** An analysis or a factor as bytes; {@code docs/files.md} has the format. A factor's file is an analysis's, and then more. */
public final class StoredFile {
    private StoredFile() {}

    public static void write(AnalyzedMatrix analysis, Options options, OutputStream out) throws IOException {
        FrameOutput.write(out, StoredHeader.ANALYSIS, encoder -> write(analysis, analysis.matrix, options, encoder));
    }

    /** Solves may go on meanwhile. */
    public static void write(Instance instance, OutputStream out) throws IOException {
        instance.requireOpen();
        FrameOutput.write(
                out,
                StoredHeader.FACTOR,
                encoder -> instance.whileOpen(factor -> {
                    Options options = factor.settings.options();
                    write(factor.analysis, instance.matrix(), options, encoder);
                    Sections.write(factor.problem.form(), factor.strategy, options, encoder);
                    factor.numeric.write(encoder);
                    return factor;
                }));
    }

    private static void write(AnalyzedMatrix analysis, SparseMatrix a, Options options, Encoder out) {
        Sections.write(a, out);
        Sections.write(options, out);
        out.putBoolean(analysis.dropsZeros);
        analysis.symbolic.outline().write(out);
        out.putName(analysis.engine);
        analysis.symbolic.write(out);
    }

    /**
     * Reads an analysis, and plans it for this machine.
     *
     * @param resolver merges the stored choices with the caller's
     */
    public static AnalyzedMatrix readAnalysis(InputStream in, UnaryOperator<Options> resolver) throws IOException {
        return read(in, null, StoredHeader.ANALYSIS, (decoder, version) -> {
            AnalyzedMatrix analysis = readAnalysis(decoder, version, resolver);
            // Planning also tests the plan against the matrix.
            Log.debug(
                    "loaded: an analysis for %s, with %.2g s predicted",
                    analysis.problem.method(), analysis.symbolic.prediction().seconds());
            return analysis;
        });
    }

    /**
     * Reads a factor with its analysis.
     *
     * @param file what the stream reads, if that is known; a factor that does not fit the heap may then stay there
     */
    public static Instance readFactor(InputStream in, @Nullable Path file, UnaryOperator<Options> resolver)
            throws IOException {
        return read(in, file, StoredHeader.FACTOR, (decoder, version) -> {
            AnalyzedMatrix analysis = readAnalysis(decoder, version, resolver);
            Options options = analysis.settings.options();
            Form form = decoder.getName(Form.class);
            Strategy strategy = Sections.readStrategy(form, options, version, decoder);
            boolean isFree = options.method() == Method.AUTO
                    && !options.regularizes()
                    && !analysis.symbolic.outline().permutesRows();
            Decoder.require(isFree || strategy.method() == analysis.problem.method(), Sections.UNSUITED);
            SparseMatrix taken = form == analysis.problem.form()
                    ? analysis.problem.matrix()
                    : analysis.dropsZeros ? ValueMap.withoutZeros(analysis.matrix) : analysis.matrix;
            NumericFactor factor = analysis.symbolic.read(Sections.problem(taken, form, strategy), decoder);
            Log.debug("loaded: a factor by %s", strategy);
            return Instance.loaded(analysis, factor, strategy);
        });
    }

    private static <T> T read(
            InputStream in, @Nullable Path file, StoredHeader header, BiFunction<Decoder, Integer, T> contents)
            throws IOException {
        try {
            return FrameInput.read(in, file, header, contents);
        } catch (OutOfMemoryError error) {
            throw Heap.exhausted(error);
        }
    }

    private static AnalyzedMatrix readAnalysis(Decoder in, int version, UnaryOperator<Options> resolver) {
        SparseMatrix a = Sections.readMatrix(in);
        Settings settings = Settings.of(resolver.apply(Sections.readOptions(a.rows(), version, in)));
        boolean dropsZeros = version >= 2 && in.getBoolean();
        Outline outline = Outline.read(a.rows(), in);
        Problem problem =
                Sections.valid(() -> outline.problem(dropsZeros ? ValueMap.withoutZeros(a) : a, settings.options()));
        EngineKind kind = in.getName(EngineKind.class);
        return AnalyzedMatrix.stored(
                a, problem, dropsZeros, kind, kind.engine(settings).read(problem, outline, settings, in), settings);
    }

    /** Reads something from a stream. */
    public interface Reader<T> {
        T from(InputStream in) throws IOException;
    }

    /** Reads a file, which may be packed with gzip and must have nothing after its contents. */
    public static <T> T wholly(Path file, Reader<T> reader) throws IOException {
        try {
            return InputFile.read(file, (in, name) -> {
                T read = reader.from(in);
                if (in.read() >= 0) {
                    throw Unreadable.damaged("it goes on after its end");
                }
                return read;
            });
        } catch (MatrixFormatException badGzip) {
            throw new Unreadable("its gzip data is cut short or damaged");
        }
    }
}
