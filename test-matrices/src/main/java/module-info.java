/** Generators of model problems. */
module dev.arak.testmatrices {
    requires static transitive org.jspecify;
    requires transitive dev.arak.matrix;

    exports dev.arak.testmatrices;
}
