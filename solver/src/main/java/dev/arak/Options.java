package dev.arak;

import dev.arak.kernels.disk.ScratchFile;
import dev.arak.models.CostModel;
import dev.arak.solver.engine.Cluster;
import dev.arak.solver.engine.InternalOptions;
import dev.arak.solver.engine.OptionsAccess;
import dev.arak.solver.engine.Regularization;
import dev.arak.solver.engine.Settings;
import dev.arak.solver.machine.DeviceModel.Choice;
import dev.arak.solver.machine.ModelStore;
import dev.arak.solver.machine.Scratch;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.function.DoubleConsumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The choices that an {@link Analysis} and its factorizations follow. Immutable. */
public final class Options {
    static {
        OptionsAccess.grant(new OptionsAccess() {
            @Override
            protected InternalOptions internal(Options options) {
                return options.internal;
            }

            @Override
            public Options on(Options options, Cluster cluster, int threads) {
                Builder spread = options.toBuilder();
                spread.cluster = cluster;
                spread.threads = spread.namesThreads ? spread.threads : threads;
                return spread.build();
            }

            @Override
            public Options withNumericsOf(Options resources, Options numerics) {
                return new Options(resources.toBuilder().numericsOf(numerics.values));
            }
        });
    }

    private static final int MOST_THREADS = 4096;
    private static final Set<String> ALWAYS_SHOWN = Set.of("method", "ordering", "precision", "threads");

    /** Who picks the OpenCL devices: the models, nobody, or the caller. */
    private enum DeviceMode {
        AUTO,
        CPU,
        CHOSEN
    }

    /** A copy that nobody changes. */
    private final Builder values;

    private final InternalOptions internal;

    private Options(Builder values) {
        this.values = values;
        internal = new InternalOptions(
                values.regularization,
                values.tolerance,
                values.scheduler.policy(),
                values.cpuModel,
                values.gpuModel,
                values.scratch,
                values.cluster,
                values.widestPanel,
                values.beforeTask,
                values.beforeDeviceCall);
    }

    /**
     * The choices of something stored, with these resources and these demands on a solution.
     *
     * @throws IllegalArgumentException if these ask for another factor than the stored one
     */
    Options adopting(Options stored) {
        requireSame("method", Options::method, stored);
        requireSame("ordering", Options::ordering, stored);
        requireSame("precision", Options::precision, stored);
        requireSame("low-rank tolerance", Options::lowRank, stored);
        requireSame("matching", Options::matching, stored);
        requireSame("pivot threshold", Options::pivotThreshold, stored);
        requireSame("static pivoting", Options::staticPivoting, stored);
        requireSame("engine", Options::engine, stored);
        requireSame("scaling", Options::scaling, stored);
        Builder.require(
                values.regularization == null || values.regularization.isSameAs(stored.values.regularization),
                "what is stored was not made with this regularization");
        Builder.require(
                values.permutation == null || Arrays.equals(values.permutation, stored.values.permutation),
                "what is stored was not made with this permutation");
        Builder merged = toBuilder().numericsOf(stored.values);
        merged.tolerance = values.tolerance > 0 ? values.tolerance : merged.tolerance;
        merged.allowIllConditioned |= values.allowIllConditioned;
        return merged.build();
    }

    private void requireSame(String name, Function<Options, ?> option, Options stored) {
        Object given = option.apply(this);
        Builder.require(
                given.equals(option.apply(stored)) || given.equals(option.apply(defaults())),
                "what is stored was made with the %s %s, which cannot be changed to %s",
                name,
                option.apply(stored),
                given);
    }

    static void requireThreads(int threads) {
        Builder.require(
                threads >= 1 && threads <= MOST_THREADS,
                "the thread count must be from 1 to %s, not %s",
                MOST_THREADS,
                threads);
    }

    static double requireDamping(double damping) {
        Builder.require(
                damping >= 0 && Double.isFinite(damping),
                "the damping must be finite and not negative, not %s",
                damping);
        return damping;
    }

    /** Returns the options with every default. */
    public static Options defaults() {
        return builder().build();
    }

    /** Returns a builder that starts from the defaults. */
    public static Builder builder() {
        return new Builder();
    }

    /** Returns a builder that starts from these options. */
    public Builder toBuilder() {
        return values.copy();
    }

    /** Returns the method that was asked for. */
    public Method method() {
        return values.method;
    }

    /** Returns the ordering that was asked for; {@code NATURAL} with a permutation. */
    public Ordering ordering() {
        return values.ordering;
    }

    /** Returns a copy of the order that was given. */
    public Optional<int[]> permutation() {
        return Optional.ofNullable(values.permutation).map(int[]::clone);
    }

    /** Returns the precision that was asked for. */
    public Precision precision() {
        return values.precision;
    }

    /** Returns the low-rank tolerance, or 0. */
    public double lowRank() {
        return values.lowRank;
    }

    /** Returns when the ordering follows a matching. */
    public Matching matching() {
        return values.matching;
    }

    /** Returns the engine that was asked for. */
    public Engine engine() {
        return values.engine;
    }

    /** Returns how many factorizations an analysis is made for. */
    public int expectedFactorizations() {
        return values.expectedFactorizations;
    }

    /** Returns whether an analysis leaves stored zeros out. */
    public boolean ignoreZeros() {
        return values.ignoreZeros;
    }

    /** Returns whether equations and unknowns are scaled. */
    public boolean scaling() {
        return values.scaling;
    }

    /** Returns whether pivots are regularized instead of searched for. */
    public boolean regularizes() {
        return values.regularization != null;
    }

    /** Returns the most threads that work at once. */
    public int threads() {
        return values.threads;
    }

    /** Returns the executor that threads are borrowed from. */
    public Optional<Executor> executor() {
        return Optional.ofNullable(values.executor);
    }

    /** Returns the listener to progress, which by default does nothing. */
    public DoubleConsumer progress() {
        return values.progress;
    }

    /** Returns the file or name of the core's model, if one was given; {@link Arak#model} gives the one in force. */
    public Optional<String> cpuModel() {
        return Optional.ofNullable(values.cpuModel.fileOrName());
    }

    /** Returns the same for a GPU. */
    public Optional<String> gpuModel() {
        return Optional.ofNullable(values.gpuModel.fileOrName());
    }

    /** Returns how tasks find their workers. */
    public Scheduler scheduler() {
        return values.scheduler;
    }

    /** Returns whether runs refine the models. */
    public boolean learn() {
        return values.learn;
    }

    /** Returns where calibrations and learned models are kept. */
    public Path cacheDirectory() {
        return values.cacheDirectory;
    }

    /** Returns the pivot threshold. */
    public double pivotThreshold() {
        return values.pivotThreshold;
    }

    /** Returns whether tiny pivots are replaced. */
    public boolean staticPivoting() {
        return values.staticPivoting;
    }

    /** Returns the backward error that a solution must reach, be it given or the precision's default. */
    public double tolerance() {
        return values.tolerance > 0 ? values.tolerance : values.precision == Precision.SINGLE ? 5e-6 : 1e-14;
    }

    /** Returns whether a matrix that is singular to working precision is accepted. */
    public boolean allowIllConditioned() {
        return values.allowIllConditioned;
    }

    /** Returns the weight of ‖x‖ in least squares. */
    public double damping() {
        return values.damping;
    }

    /** Returns the rank tolerance that was given, or 0. */
    public double rankTolerance() {
        return values.rankTolerance;
    }

    /** Returns whether small problems run on plain loops. */
    public boolean shortLived() {
        return values.shortLived;
    }

    /** Returns whether OpenCL is ruled out. */
    public boolean cpuOnly() {
        return values.deviceMode == DeviceMode.CPU;
    }

    /** Returns the indices of the devices, if devices were chosen. */
    public Optional<List<Integer>> openCl() {
        return values.deviceMode == DeviceMode.CHOSEN ? Optional.of(values.deviceIndices) : Optional.empty();
    }

    /** Returns whether devices get all that they can do. */
    public boolean offloadAll() {
        return values.offloadAll;
    }

    /** Returns the most bytes to take on each device, if that was given. */
    public OptionalLong deviceMemory() {
        return values.deviceMemory == Long.MAX_VALUE ? OptionalLong.empty() : OptionalLong.of(values.deviceMemory);
    }

    /** Returns the most bytes that a factorization may take, if that was given. */
    public OptionalLong memoryLimit() {
        return values.memoryLimit == Long.MAX_VALUE ? OptionalLong.empty() : OptionalLong.of(values.memoryLimit);
    }

    /** Returns the folder for panels that do not fit, if one was given. */
    public Optional<Path> scratch() {
        return Optional.ofNullable(values.scratch.folder());
    }

    /** Returns the method, the ordering, the precision and the threads, and each other option that is not at its default. */
    @Override
    public String toString() {
        Map<String, Object> usual = defaults().described();
        Map<String, Object> shown = described();
        shown.entrySet()
                .removeIf(option -> !ALWAYS_SHOWN.contains(option.getKey())
                        && option.getValue().equals(usual.get(option.getKey())));
        return shown.entrySet().stream().map(Object::toString).collect(Collectors.joining(", ", "Options[", "]"));
    }

    private Map<String, Object> described() {
        Map<String, Object> options = new LinkedHashMap<>();
        options.put("method", method());
        options.put("ordering", ordering());
        options.put("permutation", values.permutation != null);
        options.put("precision", precision());
        options.put("lowRank", lowRank());
        options.put("matching", matching());
        options.put("engine", engine());
        options.put("expectedFactorizations", expectedFactorizations());
        options.put("ignoreZeros", ignoreZeros());
        options.put("scaling", scaling());
        options.put("regularization", regularizes());
        options.put("threads", threads());
        options.put("executor", values.executor != null);
        options.put("cpuModel", values.cpuModel.toString());
        options.put("gpuModel", values.gpuModel.toString());
        options.put("scheduler", scheduler());
        options.put("learn", learn());
        options.put("cacheDirectory", cacheDirectory());
        options.put("pivotThreshold", pivotThreshold());
        options.put("staticPivoting", staticPivoting());
        options.put("tolerance", tolerance());
        options.put("allowIllConditioned", allowIllConditioned());
        options.put("damping", damping());
        options.put("rankTolerance", rankTolerance());
        options.put("shortLived", shortLived());
        options.put("cpuOnly", cpuOnly());
        options.put("openCl", openCl().map(List::toString).orElse(""));
        options.put("offloadAll", offloadAll());
        options.put("deviceMemory", values.deviceMemory);
        options.put("memoryLimit", values.memoryLimit);
        options.put("scratch", scratch().map(Path::toString).orElse(""));
        return options;
    }

    /** Collects options. Each method refuses a value out of range with an {@link IllegalArgumentException}. */
    public static final class Builder implements Cloneable {
        private Method method = Method.AUTO;
        private Ordering ordering = Ordering.AUTO;
        private int @Nullable [] permutation;
        private Precision precision = Precision.DOUBLE;
        private double lowRank;
        private Matching matching = Matching.AUTO;
        private int threads = Runtime.getRuntime().availableProcessors();
        private boolean namesThreads;
        private @Nullable Executor executor;
        private DoubleConsumer progress = share -> {};
        private Choice cpuModel = Choice.NONE;
        private Choice gpuModel = Choice.NONE;
        private Scheduler scheduler = Scheduler.EARLIEST_FINISH;
        private boolean learn;
        private Engine engine = Engine.AUTO;
        private boolean ignoreZeros;
        private int expectedFactorizations = 20;
        private boolean scaling = true;
        private @Nullable Regularization regularization;
        private Path cacheDirectory = ModelStore.defaultDirectory();
        private double pivotThreshold = Settings.DEFAULT_THRESHOLD;
        private boolean staticPivoting;
        private double tolerance;
        private boolean allowIllConditioned;
        private double damping;
        private double rankTolerance;
        private boolean shortLived;
        private DeviceMode deviceMode = DeviceMode.AUTO;
        private List<Integer> deviceIndices = List.of();
        private boolean offloadAll;
        private long deviceMemory = Long.MAX_VALUE;
        private long memoryLimit = Long.MAX_VALUE;
        private Scratch scratch = Scratch.NONE;
        private Cluster cluster = Cluster.ALONE;
        private Runnable beforeDeviceCall = () -> {};
        private int widestPanel = Integer.MAX_VALUE;
        private Runnable beforeTask = () -> {};

        private Builder() {}

        /** The default is {@link Method#AUTO}. */
        public Builder method(Method method) {
            this.method = Objects.requireNonNull(method);
            return this;
        }

        /** The default is {@link Ordering#AUTO}. This replaces a permutation given earlier. */
        public Builder ordering(Ordering ordering) {
            this.ordering = Objects.requireNonNull(ordering);
            permutation = null;
            return this;
        }

        /**
         * Eliminates unknown {@code order[k]} k-th, in place of an ordering of Arak's. Arak still rearranges unknowns
         * where that adds no fill, and for LU it keeps the order within each block of the block triangular form.
         */
        public Builder permutation(int[] order) {
            int[] copy = order.clone();
            boolean[] seen = new boolean[copy.length];
            for (int k = 0; k < copy.length; k++) {
                require(
                        copy[k] >= 0 && copy[k] < copy.length,
                        "entry %s of the permutation, %s, is out of range",
                        k,
                        copy[k]);
                require(!seen[copy[k]], "entry %s of the permutation repeats %s", k, copy[k]);
                seen[copy[k]] = true;
            }
            ordering = Ordering.NATURAL;
            permutation = copy;
            return this;
        }

        /** The default is {@link Precision#DOUBLE}. */
        public Builder precision(Precision precision) {
            this.precision = Objects.requireNonNull(precision);
            return this;
        }

        /**
         * Compresses the factor's large blocks to low rank, on the CPU; 0, the default, does not. Solutions are refined to
         * the same backward error, and a factor that proves too rough for that is made again, tighter.
         *
         * @param tolerance below 1: what a column of a block may lose, relative to the scaled matrix, whose largest
         *     entries are near 1
         */
        public Builder lowRank(double tolerance) {
            require(
                    tolerance >= 0 && tolerance < 1,
                    "the low-rank tolerance must be at least 0 and below 1, not %s",
                    tolerance);
            lowRank = tolerance;
            return this;
        }

        /** The default is {@link Matching#AUTO}. */
        public Builder matching(Matching matching) {
            this.matching = Objects.requireNonNull(matching);
            return this;
        }

        /** Says how many factorizations will follow an analysis, and so how much time a better ordering may take. The default is 20. */
        public Builder expectedFactorizations(int count) {
            require(count >= 1, "the expected factorizations must be at least 1, not %s", count);
            expectedFactorizations = count;
            return this;
        }

        /** Forces an engine. By default the cost model chooses. */
        public Builder engine(Engine engine) {
            this.engine = Objects.requireNonNull(engine);
            return this;
        }

        /**
         * Plans only for the entries that are not zero in the analyzed values, which suits a matrix that is factorized once.
         * If later values fill one of the others, their factorization analyzes the whole pattern. By default it is off.
         */
        public Builder ignoreZeros(boolean on) {
            ignoreZeros = on;
            return this;
        }

        /**
         * Whether equations and unknowns are scaled, as they are by default. Without it, pivots and condition numbers are
         * judged by the values as they come. That saves the time of a new scaling where the values change by orders of
         * magnitude from one factorization to the next, as in an interior-point method.
         */
        public Builder scaling(boolean on) {
            scaling = on;
            return this;
        }

        /**
         * Factorizes a quasi-definite matrix by LDLᵀ in the planned order, with no search for pivots and no delays. A pivot d
         * with sign·d ≤ threshold becomes sign·replacement, and counts as perturbed, so the factor always has the inertia of
         * the signs. Solves are refined against the matrix as given. No matrix is refused as ill-conditioned.
         *
         * @param signs 1 or -1 for each unknown
         * @param threshold at least zero; 1e-13 is typical
         * @param replacement above the threshold; 1e-7 is typical
         */
        public Builder regularization(int[] signs, double threshold, double replacement) {
            int[] copy = signs.clone();
            for (int k = 0; k < copy.length; k++) {
                if (Math.abs(copy[k]) != 1) {
                    throw new IllegalArgumentException("sign " + k + " is " + copy[k] + ", and must be 1 or -1");
                }
            }
            require(
                    threshold >= 0 && replacement > threshold && Double.isFinite(replacement),
                    "the regularization needs 0 <= threshold < replacement, not %s and %s",
                    threshold,
                    replacement);
            regularization = new Regularization(copy, threshold, replacement);
            return this;
        }

        /** The most threads that work at once, the caller's included; all cores by default. No result depends on it. */
        public Builder threads(int threads) {
            requireThreads(threads);
            this.threads = threads;
            namesThreads = true;
            return this;
        }

        /**
         * Borrows the threads beside the caller's from this executor, instead of starting any. Arak never waits for a job
         * that has not begun, so the executor may be busy, and the caller may be one of its threads. Each OpenCL device
         * still gets a thread of its own.
         */
        public Builder executor(Executor executor) {
            this.executor = Objects.requireNonNull(executor);
            return this;
        }

        /**
         * Is told the share of each factorization's predicted work that is done, rising to 1; it starts over if the
         * matrix has to be factorized by another method. The calls come one at a time from the working threads, and
         * should be quick. An exception from the listener ends the factorization and reaches its caller.
         */
        public Builder progress(DoubleConsumer listener) {
            progress = Objects.requireNonNull(listener);
            return this;
        }

        /**
         * A model file in PaStiX's format, or the name of an embedded model. By default the file that {@code
         * PASTIX_MODELS_CPU} names, else this machine's {@link Calibration}, and else Arak's own model.
         */
        public Builder cpuModel(String fileOrName) {
            cpuModel = new Choice(Objects.requireNonNull(fileOrName), null);
            return this;
        }

        /** The application's own model of a core. Every cost in it must be finite. */
        public Builder cpuModel(CostModel model) {
            cpuModel = new Choice(null, Objects.requireNonNull(model));
            return this;
        }

        /** Like {@link #cpuModel(String)}, for a GPU and with {@code PASTIX_MODELS_GPU}. */
        public Builder gpuModel(String fileOrName) {
            gpuModel = new Choice(Objects.requireNonNull(fileOrName), null);
            return this;
        }

        /** The application's own model of a GPU. A kernel with an infinite cost stays on the CPU. */
        public Builder gpuModel(CostModel model) {
            gpuModel = new Choice(null, Objects.requireNonNull(model));
            return this;
        }

        /** The default is {@link Scheduler#EARLIEST_FINISH}. */
        public Builder scheduler(Scheduler scheduler) {
            this.scheduler = Objects.requireNonNull(scheduler);
            return this;
        }

        /**
         * Whether the times of each factorization's tasks refine the models; off by default. What is learned is stored
         * in the cache directory and used by later analyses. A model that was named is obeyed as it is, except that the
         * {@link dev.arak.models.LearningCost}s of an application's own model get the times. The first such
         * factorization in a JVM waits a few seconds for the kernels to be compiled.
         */
        public Builder learn(boolean on) {
            learn = on;
            return this;
        }

        /** Where calibrations and learned models are kept: by default {@code $XDG_CACHE_HOME/arak} or {@code ~/.cache/arak}. */
        public Builder cacheDirectory(Path directory) {
            cacheDirectory = Objects.requireNonNull(directory);
            return this;
        }

        /**
         * The u in (0, 1] such that no entry of L may exceed 1/u; 0.01 by default. A larger one gives a more stable factor
         * with more delayed pivots. LDLᵀ takes at most 0.5, and 0.2 for complex numbers.
         */
        public Builder pivotThreshold(double threshold) {
            require(
                    threshold > 0 && threshold <= 1,
                    "the pivot threshold must be above 0 and at most 1, not %s",
                    threshold);
            pivotThreshold = threshold;
            return this;
        }

        /**
         * Whether to replace tiny pivots instead of delaying them; off by default. Time and memory then stay as
         * predicted, and refinement has to make up for the difference. If it cannot, the matrix is factorized again with
         * delays.
         */
        public Builder staticPivoting(boolean on) {
            staticPivoting = on;
            return this;
        }

        /** The backward error that a solution must reach: by default 1e-14, or 5e-6 in single precision. */
        public Builder tolerance(double backwardError) {
            require(
                    backwardError > 0 && backwardError < 1,
                    "the tolerance must be between 0 and 1, not %s",
                    backwardError);
            tolerance = backwardError;
            return this;
        }

        /**
         * Whether to factorize a matrix that is singular to working precision instead of refusing it; off by default.
         * Inverse iteration and the last steps of an interior-point method need this.
         *
         * @see Factorization#isIllConditioned()
         */
        public Builder allowIllConditioned(boolean allow) {
            allowIllConditioned = allow;
            return this;
        }

        /** For least squares alone: the weight of ‖x‖ beside the residual, as in ridge regression; 0 by default. */
        public Builder damping(double weight) {
            damping = requireDamping(weight);
            return this;
        }

        /**
         * For least squares alone: with the columns scaled to one length, a singular value counts as zero up to this share of
         * √(‖A‖₁·‖A‖∞). With 0, the default, it is 10·ε times the root of the greater side, and it is never less than 100·ε.
         */
        public Builder rankTolerance(double share) {
            require(share >= 0 && share < 1, "the rank tolerance must be at least 0 and below 1, not %s", share);
            rankTolerance = share;
            return this;
        }

        /**
         * Whether this JVM will factorize only once or a few times; off by default. A factorization of fewer than 3·10⁸
         * operations then runs on plain loops, and is over before the vector code would have been compiled. Its results have the same bits either way.
         */
        public Builder shortLived(boolean on) {
            shortLived = on;
            return this;
        }

        /**
         * Never loads OpenCL. By default Arak uses the GPUs if the models predict a gain, and then the last bits of a
         * result can differ from run to run.
         */
        public Builder cpuOnly() {
            deviceMode = DeviceMode.CPU;
            return this;
        }

        /**
         * Lets the scheduler use these OpenCL devices, of any type, beside the cores. With no index it is the first GPU,
         * or else device 0. The analysis throws a {@link DeviceException} if one cannot be had.
         *
         * @see Arak#openClDevices()
         */
        public Builder openCl(int... indices) {
            require(Arrays.stream(indices).allMatch(index -> index >= 0), "a device's index cannot be negative");
            deviceMode = DeviceMode.CHOSEN;
            deviceIndices = Arrays.stream(indices).boxed().toList();
            return this;
        }

        /** Whether devices get all the work that they can do, whatever the models say; off by default. */
        public Builder offloadAll(boolean on) {
            offloadAll = on;
            return this;
        }

        /** The most bytes to take on each device; by default 80% of its memory. The factor may be larger. */
        public Builder deviceMemory(long bytes) {
            require(bytes > 0, "the device memory must be positive, not %s", bytes);
            deviceMemory = bytes;
            return this;
        }

        /**
         * The most bytes that one factorization may take on the heap, for its factor and its scratch space. One that is planned
         * to take more is refused before it starts, and one that delayed pivots drive past the limit ends there, both with an
         * {@link InsufficientMemoryException}. By default only the free heap limits it.
         */
        public Builder memoryLimit(long bytes) {
            require(bytes > 0, "the memory limit must be positive, not %s", bytes);
            memoryLimit = bytes;
            return this;
        }

        /**
         * Lets a factor in panels that does not fit the heap, or the {@linkplain #memoryLimit memory limit}, lie in a file in this folder, with the same bits.
         * A factor by columns is not paged. The file has no name, and is gone when the factor is closed or the process ends. A failure of the disk
         * is an {@link java.io.UncheckedIOException}, from the factorization or from a solve.
         */
        public Builder scratch(Path folder) {
            scratch = new Scratch(Objects.requireNonNull(folder), scratch.hook());
            return this;
        }

        /** For tests, which make the disk fail. */
        Builder onTransfer(ScratchFile.Hook hook) {
            scratch = new Scratch(scratch.folder(), hook);
            return this;
        }

        /** For tests, which make an OpenCL call fail. */
        Builder beforeDeviceCall(Runnable hook) {
            beforeDeviceCall = hook;
            return this;
        }

        /** For tests: narrow panels take small matrices down the paths of large ones. */
        Builder widestPanel(int columns) {
            widestPanel = columns;
            return engine(Engine.SUPERNODAL);
        }

        /** For tests, which make a task of the factorization fail or stall. */
        Builder beforeTask(Runnable hook) {
            beforeTask = hook;
            return this;
        }

        /** Returns the options as they stand. */
        public Options build() {
            require(
                    executor == null || scheduler != Scheduler.STATIC,
                    "a static schedule needs all its threads, so it cannot run on an executor");
            require(
                    lowRank == 0 || deviceMode != DeviceMode.CHOSEN,
                    "a low-rank factor is made on the CPU, so no OpenCL device can be chosen for it");
            require(
                    regularization == null || method == Method.AUTO || method == Method.LDLT,
                    "regularization is for LDLT, not for %s",
                    method);
            require(
                    regularization == null || !staticPivoting,
                    "regularization replaces static pivoting, so they exclude each other");
            if (engine == Engine.COLUMN) {
                require(
                        precision == Precision.DOUBLE,
                        "the column engine works in double precision, not in %s",
                        precision);
                require(lowRank == 0, "the column engine makes no low-rank factor");
                require(!staticPivoting, "the column engine has no static pivoting");
                require(deviceMode != DeviceMode.CHOSEN && !offloadAll, "the column engine runs on no OpenCL device");
            }
            return new Options(copy());
        }

        /** Takes the choices that decide a solver's numbers, and are stored with an analysis or a factor. */
        private Builder numericsOf(Builder other) {
            method = other.method;
            ordering = other.ordering;
            permutation = other.permutation;
            precision = other.precision;
            lowRank = other.lowRank;
            matching = other.matching;
            pivotThreshold = other.pivotThreshold;
            staticPivoting = other.staticPivoting;
            tolerance = other.tolerance;
            allowIllConditioned = other.allowIllConditioned;
            damping = other.damping;
            rankTolerance = other.rankTolerance;
            shortLived = other.shortLived;
            engine = other.engine;
            ignoreZeros = other.ignoreZeros;
            scaling = other.scaling;
            regularization = other.regularization;
            return this;
        }

        private Builder copy() {
            try {
                return (Builder) super.clone();
            } catch (CloneNotSupportedException impossible) {
                throw new AssertionError(impossible);
            }
        }

        @SuppressWarnings("AnnotateFormatMethod")
        private static void require(boolean holds, String format, Object... values) {
            if (!holds) {
                throw new IllegalArgumentException(format.formatted(values));
            }
        }
    }
}
