package dev.arak.kernels.signals;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import com.sun.jna.Function;
import com.sun.jna.Memory;
import com.sun.jna.Platform;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;

@EnabledOnOs({OS.LINUX, OS.MAC})
class SignalGuardTest {
    /** A signal that neither the JVM nor a driver uses. */
    private static final int SIGWINCH = 28;

    private static final long IGNORE = 1;

    private static long handler() {
        try (Memory action = new Memory(256)) {
            Function.getFunction(Platform.C_LIBRARY_NAME, "sigaction").invokeInt(new Object[] {SIGWINCH, null, action});
            return action.getLong(0);
        }
    }

    private static long install() {
        Function.getFunction(Platform.C_LIBRARY_NAME, "signal").invokePointer(new Object[] {SIGWINCH, IGNORE});
        return handler();
    }

    @Test
    void aDriversHandlerIsTakenBackWhetherItReturnsOrThrows() {
        long before = handler();
        assertThat(SignalGuard.around(SignalGuardTest::install))
                .isEqualTo(IGNORE)
                .isNotEqualTo(before);
        assertThat(handler()).isEqualTo(before);
        assertThatIllegalStateException()
                .isThrownBy(() -> SignalGuard.around(() -> {
                    throw new IllegalStateException("handler " + install());
                }))
                .withMessage("handler " + IGNORE);
        assertThat(handler()).isEqualTo(before);
    }
}
