package dev.arak.mpi;

import com.sun.jna.Library;
import com.sun.jna.NativeLibrary;
import com.sun.jna.Platform;
import dev.arak.kernels.signals.SignalGuard;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** What a launcher tells its processes through their environment, and the library that goes with it. */
record Launch(Map<String, String> environment) {
    static final String LIBRARY = "ARAK_MPI_LIBRARY";

    /** Flags of {@code dlopen}. Open MPI's plug-ins need the library's symbols to be global. */
    private static final int LAZY_AND_GLOBAL = Platform.isMac() ? 0x9 : 0x101;

    private static final int ONLY_IF_LOADED = Platform.isMac() ? 0x10 : 0x4;

    /** Names of libraries, the likeliest first. Slurm sets both kinds of variable under PMIx, which Open MPI uses. */
    List<String> candidates() {
        String chosen = environment.getOrDefault(LIBRARY, "");
        if (!chosen.isBlank()) {
            return List.of(chosen);
        }
        boolean isMpich = environment.containsKey("PMI_RANK")
                && !environment.containsKey("PMIX_RANK")
                && !environment.containsKey("OMPI_COMM_WORLD_SIZE");
        return (isMpich ? Stream.of(Abi.MPICH, Abi.OPEN_MPI) : Stream.of(Abi.OPEN_MPI, Abi.MPICH))
                .flatMap(family -> family.libraries.stream())
                .toList();
    }

    /** One that the application has loaded goes before any other. */
    NativeLibrary library() {
        List<String> causes = new ArrayList<>();
        for (String name : Stream.concat(candidates().stream().filter(Launch::isLoaded), candidates().stream())
                .distinct()
                .toList()) {
            try {
                return SignalGuard.around(
                        () -> NativeLibrary.getInstance(name, Map.of(Library.OPTION_OPEN_FLAGS, LAZY_AND_GLOBAL)));
            } catch (UnsatisfiedLinkError absent) {
                causes.add(String.valueOf(absent.getMessage())
                        .lines()
                        .skip(1)
                        .findFirst()
                        .orElse(name));
            }
        }
        throw Mpi.failure("no library of MPI could be loaded (" + String.join("; ", causes)
                + "); install Open MPI or MPICH, or name its file in " + LIBRARY);
    }

    /** JNA cannot be asked this, since it crashes when {@code dlopen} fails without a message. */
    private static boolean isLoaded(String name) {
        return !Platform.isWindows()
                && NativeLibrary.getProcess()
                                .getFunction("dlopen")
                                .invokePointer(new Object[] {name, LAZY_AND_GLOBAL | ONLY_IF_LOADED})
                        != null;
    }

    /** A library that does not understand the launcher takes each process for a job of its own. */
    void requireUnderstood(int worldSize, String library) {
        for (String variable : List.of("OMPI_COMM_WORLD_SIZE", "PMI_SIZE", "SLURM_STEP_NUM_TASKS")) {
            String launched = environment.get(variable);
            if (launched != null) {
                if (worldSize == 1 && !launched.equals("1")) {
                    throw Mpi.failure("the launcher has started " + launched + " processes, and " + library
                            + " sees only one; use the launcher that belongs to it, or name another library in "
                            + LIBRARY);
                }
                return;
            }
        }
    }
}
