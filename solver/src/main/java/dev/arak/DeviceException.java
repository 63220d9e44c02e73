package dev.arak;

/** OpenCL was asked for, and there is no loader, no driver, or no such device with the precision that is needed. */
public final class DeviceException extends SolverException {
    private static final long serialVersionUID = 1;

    /** Makes one, as the solver does. */
    public DeviceException(String message) {
        super(message);
    }
}
