package dev.arak.solver.io;

import dev.arak.kernels.bytes.Decoder;
import dev.arak.kernels.bytes.Encoder;
import dev.arak.matrix.MatrixFormatException;
import dev.arak.matrix.SparseMatrix;
import dev.arak.matrix.access.InputFile;
import dev.arak.solver.analysis.ValueMap;
import dev.arak.solver.driver.Analyzed;
import dev.arak.solver.driver.EngineKind;
import dev.arak.solver.driver.HeldFactor;
import dev.arak.solver.driver.Plan;
import dev.arak.solver.engine.NumericFactor;
import dev.arak.solver.engine.Numerics;
import dev.arak.solver.engine.Outline;
import dev.arak.solver.engine.Problem;
import dev.arak.solver.engine.Settings;
import dev.arak.solver.engine.SymbolicFactor;
import dev.arak.solver.machine.Log;
import dev.arak.solver.memory.Heap;
import dev.arak.solver.sections.Sections;
import dev.arak.solver.sections.Unreadable;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** An analysis or a factor as bytes; {@code docs/files.md} has the format. A factor's file is an analysis's, and then more. */
public final class StoredFile {
    /** A factor with the analysis that it follows. */
    public record Loaded(Analyzed analyzed, HeldFactor factor) {}

    private record Prefix(Analyzed analyzed, Problem problem) {}

    private StoredFile() {}

    public static void write(Analyzed analyzed, OutputStream out) throws IOException {
        FrameOutput.write(out, StoredHeader.ANALYSIS, encoder -> {
            Plan plan = analyzed.plan();
            write(plan, plan.analyzed, analyzed.settings.numerics(), encoder);
        });
    }

    /** Solves may go on meanwhile. */
    public static void write(Analyzed analyzed, HeldFactor held, OutputStream out) throws IOException {
        held.requireOpen();
        FrameOutput.write(
                out,
                StoredHeader.FACTOR,
                encoder -> held.whileOpen(factored -> {
                    write(held.plan(), held.matrix(), analyzed.settings.numerics(), encoder);
                    Sections.write(factored.factor.problem(), encoder);
                    factored.factor.write(encoder);
                    return factored;
                }));
    }

    private static void write(Plan plan, SparseMatrix a, Numerics numerics, Encoder out) {
        Sections.write(a, out);
        Sections.write(numerics, out);
        out.putBoolean(plan.dropsZeros);
        plan.symbolic.outline().write(out);
        out.putName(plan.engine);
        plan.symbolic.write(out);
    }

    /**
     * Reads an analysis, and plans it for this machine.
     *
     * @param settings resolves the stored choices with the caller's */
    public static Analyzed readAnalysis(InputStream in, Function<Numerics, Settings> settings) throws IOException {
        return read(in, null, StoredHeader.ANALYSIS, (decoder, version) -> {
            Analyzed analyzed = readPrefix(decoder, version, settings).analyzed();
            // Planning also tests the plan against the matrix.
            Log.debug(
                    "loaded: an analysis for %s, with %.2g s predicted",
                    analyzed.plan().method, analyzed.symbolic().forecast().seconds());
            return analyzed;
        });
    }

    /**
     * Reads a factor with its analysis.
     *
     * @param file what the stream reads, if that is known; a factor that does not fit the heap may then stay there */
    public static Loaded readFactor(InputStream in, @Nullable Path file, Function<Numerics, Settings> settings)
            throws IOException {
        return read(in, file, StoredHeader.FACTOR, (decoder, version) -> {
            Prefix prefix = readPrefix(decoder, version, settings);
            Analyzed analyzed = prefix.analyzed();
            NumericFactor factor =
                    analyzed.symbolic().read(Sections.readProblem(prefix.problem(), version, decoder), decoder);
            Log.debug("loaded: a factor by %s", factor.problem());
            return new Loaded(analyzed, analyzed.hold(factor));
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

    private static Prefix readPrefix(Decoder in, int version, Function<Numerics, Settings> resolver) {
        SparseMatrix a = Sections.readMatrix(in);
        Settings settings = resolver.apply(Sections.readNumerics(a.rows(), version, in));
        boolean dropsZeros = version >= 2 && in.getBoolean();
        Outline outline = Outline.read(a.rows(), in);
        Problem problem =
                Sections.valid(() -> outline.problem(dropsZeros ? ValueMap.withoutZeros(a) : a, settings.numerics()));
        EngineKind kind = in.getName(EngineKind.class);
        SymbolicFactor symbolic = kind.engine(settings.resources()).read(problem, outline, settings, in);
        return new Prefix(
                new Analyzed(Plan.of(a, problem, dropsZeros, kind, symbolic, settings.numerics()), settings), problem);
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
