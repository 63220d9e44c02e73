package dev.arak;

import java.util.Optional;

/**
 * An OpenCL device of this machine.
 *
 * @param index its number for {@link Options.Builder#openCl}
 * @param driver its OpenCL version and its driver's
 * @param passedOver why Arak does not use it for double precision unless told to, if there is a reason
 */
public record OpenClDevice(int index, String name, String driver, long memoryBytes, Optional<String> passedOver) {}
