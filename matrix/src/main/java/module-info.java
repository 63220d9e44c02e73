/** Sparse and dense matrices, and their files. */
@SuppressWarnings("module") // The modules that use this one are compiled after it.
module dev.arak.matrix {
    requires static transitive org.jspecify;
    requires ch.randelshofer.fastdoubleparser;
    requires dev.arak.threads;
    requires org.apache.commons.compress;

    exports dev.arak.matrix;
    exports dev.arak.matrix.access to
            dev.arak.mpi,
            dev.arak.solver;
    exports dev.arak.matrix.internal to
            dev.arak.solver;
    exports dev.arak.matrix.io to
            dev.arak.kernels,
            dev.arak.solver;
}
