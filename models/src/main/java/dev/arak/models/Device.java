package dev.arak.models;

/** A kind of processor that has a model of its own. */
public enum Device {
    CPU("PASTIX_MODELS_CPU", "arak-cpu"),
    GPU("PASTIX_MODELS_GPU", "pastix-k40");

    private final String variable;
    private final String defaultModel;

    Device(String variable, String defaultModel) {
        this.variable = variable;
        this.defaultModel = defaultModel;
    }

    /** The environment variable that chooses this device's model. */
    String variable() {
        return variable;
    }

    /** The name of the embedded model that serves when none is chosen. */
    String defaultModel() {
        return defaultModel;
    }
}
