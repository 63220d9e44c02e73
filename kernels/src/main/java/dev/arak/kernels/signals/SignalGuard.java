package dev.arak.kernels.signals;

import com.sun.jna.Function;
import com.sun.jna.Memory;
import com.sun.jna.Platform;
import java.util.function.Supplier;

/**
 * Puts the process's signal handlers back after a driver has run. PoCL installs its own for SIGFPE when it starts, LLVM
 * for many more when it compiles, and UCX, under MPI, for SIGSEGV. The JVM needs them: without, an integer division by zero throws nothing.
 */
public final class SignalGuard {
    private static final int SIGNALS = 32;

    /** More than a {@code struct sigaction} takes anywhere. The handler is its first field. */
    private static final int ACTION_BYTES = 256;

    private SignalGuard() {}

    public static synchronized <T> T around(Supplier<T> driverWork) {
        if (Platform.isWindows()) {
            return driverWork.get();
        }
        Function sigaction = Function.getFunction(Platform.C_LIBRARY_NAME, "sigaction");
        try (Memory saved = new Memory((long) SIGNALS * ACTION_BYTES)) {
            saved.clear();
            for (int signal = 1; signal < SIGNALS; signal++) {
                sigaction.invokeInt(new Object[] {signal, null, saved.share((long) signal * ACTION_BYTES)});
            }
            try {
                return driverWork.get();
            } finally {
                // Slot 0 belongs to no signal, and takes each current action in turn.
                for (int signal = 1; signal < SIGNALS; signal++) {
                    long at = (long) signal * ACTION_BYTES;
                    if (sigaction.invokeInt(new Object[] {signal, null, saved}) == 0
                            && saved.getLong(0) != saved.getLong(at)) {
                        sigaction.invokeInt(new Object[] {signal, saved.share(at), null});
                    }
                }
            }
        }
    }
}
