/** Task graphs, simulated and run by cost. Internal to Arak. */
module dev.arak.scheduler {
    requires transitive dev.arak.models;
    requires static org.jspecify;

    exports dev.arak.scheduler to
            dev.arak.solver;
}
