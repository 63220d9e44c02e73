package dev.arak.kernels.opencl;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.arak.kernels.OpenCl;
import java.util.List;
import java.util.function.IntSupplier;
import org.jocl.CL;
import org.jocl.CLException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Other tests fail a call before it is made, and so never see a driver's status. */
class CallsTest {
    @ParameterizedTest
    @CsvSource({
        "CL_MEM_OBJECT_ALLOCATION_FAILURE, true",
        "CL_OUT_OF_RESOURCES, true",
        "CL_INVALID_BUFFER_SIZE, true",
        "CL_INVALID_KERNEL_ARGS, false"
    })
    void aStatusIsNamedAndTellsWhetherToAskForLess(String name, boolean lacksMemory) throws Exception {
        OpenCl.device();
        int status = CL.class.getField(name).getInt(null);
        IntSupplier throwing = () -> {
            throw new CLException("the application has turned JOCL's exceptions on", status);
        };
        for (IntSupplier call : List.of(() -> status, throwing)) {
            assertThatThrownBy(() -> Calls.PLAIN.check("go on", call))
                    .hasMessage("cannot go on: " + name)
                    .isInstanceOfSatisfying(
                            OpenClException.class,
                            failure -> assertThat(failure.lacksMemory).isEqualTo(lacksMemory));
        }
    }
}
