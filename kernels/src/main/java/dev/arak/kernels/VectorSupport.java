package dev.arak.kernels;

import com.sun.management.HotSpotDiagnosticMXBean;
import java.lang.management.ManagementFactory;
import java.util.Optional;

/** Whether this JVM turns the Vector API into vector instructions. Where it does not, plain loops are much faster. */
public final class VectorSupport {

    private static final int FIRST_GRAAL_WITH_VECTORS = 24;

    private static final class Probed {
        static final boolean AVAILABLE = probe();
    }

    private VectorSupport() {}

    /** The first call logs one warning if the answer is no. */
    public static boolean available() {
        return Probed.AVAILABLE;
    }

    /** The width of the vectors, if there are any. Tests set the property, to run the code for other processors. */
    public static int bits() {
        return Integer.getInteger(
                "dev.arak.vectorBits", Math.min(512, Byte.SIZE * Integer.parseInt(option("MaxVectorSize"))));
    }

    private static String option(String name) {
        return ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class)
                .getVMOption(name)
                .getValue();
    }

    /** Whether C2 splits counted loops into strips, which depends on the collector. */
    public static boolean stripMinesLoops() {
        return available() && Long.parseLong(option("LoopStripMiningIter")) > 1;
    }

    private static boolean probe() {
        Optional<String> obstacle = obstacle();
        obstacle.ifPresent(cure -> System.getLogger("dev.arak")
                .log(System.Logger.Level.WARNING, "Arak runs on plain loops, which is several times slower: " + cure));
        return obstacle.isEmpty();
    }

    private static Optional<String> obstacle() {
        if (ModuleLayer.boot().findModule("jdk.incubator.vector").isEmpty()) {
            return Optional.of("start Java with --add-modules jdk.incubator.vector");
        }
        try {
            HotSpotDiagnosticMXBean vm = ManagementFactory.getPlatformMXBean(HotSpotDiagnosticMXBean.class);
            boolean stopsEarly = isOn(vm, "TieredCompilation")
                    && !vm.getVMOption("TieredStopAtLevel").getValue().equals("4");
            if (!isOn(vm, "UseCompiler") || stopsEarly) {
                return Optional.of(
                        "vectors need the C2 compiler, so start Java without -Xint and -XX:TieredStopAtLevel");
            }
            if (Runtime.version().feature() < FIRST_GRAAL_WITH_VECTORS && compilesWithGraal(vm)) {
                return Optional.of("vectors need the C2 compiler, so start GraalVM with -XX:-UseJVMCICompiler");
            }
            return isOn(vm, "UseFMA") && bits() >= 128
                    ? Optional.empty()
                    : Optional.of("vectors need a processor with fused multiply-add, and no -XX:-UseFMA");
        } catch (IllegalArgumentException | LinkageError notHotSpot) {
            return Optional.of("vectors need a HotSpot JVM with the module jdk.management");
        }
    }

    private static boolean compilesWithGraal(HotSpotDiagnosticMXBean vm) {
        try {
            return isOn(vm, "UseJVMCICompiler");
        } catch (IllegalArgumentException noSuchOption) {
            return false;
        }
    }

    private static boolean isOn(HotSpotDiagnosticMXBean vm, String option) {
        return Boolean.parseBoolean(vm.getVMOption(option).getValue());
    }
}
