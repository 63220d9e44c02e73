package dev.arak.mpi;

import com.sun.jna.Function;
import com.sun.jna.Platform;

/** Divides a machine's cores among its ranks. */
final class Cores {
    /** {@code _SC_NPROCESSORS_ONLN}. Java tells only of the cores that this process may use. */
    private static final int ONLINE = Platform.isMac() ? 58 : 84;

    private Cores() {}

    /** A launcher that has bound this rank to its own cores has done the dividing. */
    static int shareOf(int neighbours) {
        long online = Function.getFunction(Platform.C_LIBRARY_NAME, "sysconf").invokeLong(new Object[] {ONLINE});
        return (int) Math.max(1, Math.min(Runtime.getRuntime().availableProcessors(), online / neighbours));
    }
}
