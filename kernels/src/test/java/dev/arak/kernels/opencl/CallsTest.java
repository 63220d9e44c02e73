package dev.arak.kernels.opencl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Other tests fail a call before it is made, and so never see a driver's status. */
class CallsTest {
    @ParameterizedTest
    @CsvSource({
        "-4, CL_MEM_OBJECT_ALLOCATION_FAILURE, true",
        "-5, CL_OUT_OF_RESOURCES, true",
        "-61, CL_INVALID_BUFFER_SIZE, true",
        "-52, OpenCL status -52, false"
    })
    void aStatusIsNamedAndTellsWhetherToAskForLess(int status, String name, boolean lacksMemory) {
        assertThatThrownBy(() -> Calls.PLAIN.check("go on", () -> status))
                .hasMessage("cannot go on: " + name)
                .isInstanceOfSatisfying(
                        OpenClException.class,
                        failure -> assertThat(failure.lacksMemory).isEqualTo(lacksMemory));
    }
}
