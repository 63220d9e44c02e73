/** Arak on several machines. Start at {@link dev.arak.mpi.Ranks}. */
module dev.arak.mpi {
    requires transitive dev.arak.solver;
    requires com.sun.jna;
    requires dev.arak.kernels;
    requires dev.arak.scheduler;
    requires dev.arak.threads;
    requires static transitive org.jspecify;

    exports dev.arak.mpi;
}
