package dev.arak.solver.machine;

import dev.arak.kernels.VectorSupport;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** What a calibration is good for: the machine, whatever share of it a process may use, and the JVM. */
final class ThisCpu {
    private static final List<String> KEYS =
            List.of("model name", "cpu family", "model", "CPU implementer", "CPU part");
    private static final String PROCESSOR = processor();
    private static final int CORES = countCores();

    private ThisCpu() {}

    static int cores() {
        return CORES;
    }

    static String describe(int cores) {
        return String.join(
                "; ",
                PROCESSOR,
                System.getProperty("os.arch"),
                cores + " cores",
                System.getProperty("java.vm.name") + " " + Runtime.version().feature(),
                VectorSupport.available() ? "vectors" : "plain loops");
    }

    /** Java does not tell it; Linux and Windows do. */
    private static String processor() {
        try (BufferedReader lines = Files.newBufferedReader(Path.of("/proc/cpuinfo"))) {
            List<String> values = new ArrayList<>();
            for (String line = lines.readLine(); line != null && !line.isBlank(); line = lines.readLine()) {
                int colon = line.indexOf(':');
                if (colon > 0 && KEYS.contains(line.substring(0, colon).strip())) {
                    values.add(line.substring(colon + 1).strip());
                }
            }
            return String.join(" ", values);
        } catch (IOException notLinux) {
            return System.getenv().getOrDefault("PROCESSOR_IDENTIFIER", System.getProperty("os.name"));
        }
    }

    /** Only Linux has launchers and containers that limit a process's cores as a rule. */
    private static int countCores() {
        try {
            return count(Files.readString(Path.of("/sys/devices/system/cpu/online")));
        } catch (IOException | NumberFormatException notLinux) {
            return Runtime.getRuntime().availableProcessors();
        }
    }

    /** Of a list such as 0-3,8,10-11. */
    static int count(String ranges) {
        int cores = 0;
        for (String range : ranges.strip().split(",", -1)) {
            int dash = range.indexOf('-');
            cores += dash < 0
                    ? 1
                    : Integer.parseInt(range.substring(dash + 1)) - Integer.parseInt(range.substring(0, dash)) + 1;
        }
        return cores;
    }
}
