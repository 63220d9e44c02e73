/** Sparse and dense matrices, and their files. */
module dev.arak.matrix {
    requires static transitive org.jspecify;
    requires ch.randelshofer.fastdoubleparser;
    requires org.apache.commons.compress;

    exports dev.arak.matrix;
}
