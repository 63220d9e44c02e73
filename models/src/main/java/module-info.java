/** What a kernel costs. Internal to Arak. */
@SuppressWarnings("module") // The modules that use this one are compiled after it.
module dev.arak.models {
    requires static transitive org.jspecify;

    exports dev.arak.models to
            dev.arak.solver,
            dev.arak.cli;
}
