/** Sparse and dense matrices, and their files. */
module dev.arak.matrix {
    requires static org.jspecify;
    requires ch.randelshofer.fastdoubleparser;

    exports dev.arak.matrix;
}
