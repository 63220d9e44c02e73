/** Arak, a sparse direct solver. Start at {@link dev.arak.Arak}. */
module dev.arak.solver {
    requires transitive dev.arak.matrix;
    requires dev.arak.kernels;
    requires transitive dev.arak.models;
    requires dev.arak.ordering;
    requires dev.arak.scheduler;
    requires static org.jspecify;

    exports dev.arak;
}
