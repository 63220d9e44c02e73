package dev.arak.kernels.bytes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.ByteBuffer;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

/** A decoder on one buffer, which has no source to wait for. */
class DecoderTest {
    private static Decoder of(int... numbers) {
        ByteBuffer bytes = ByteBuffer.allocate(numbers.length * Integer.BYTES);
        bytes.asIntBuffer().put(numbers);
        return new Decoder(bytes);
    }

    private static void assertMalformed(Decoder in, Consumer<Decoder> reading, String message) {
        assertThatThrownBy(() -> reading.accept(in))
                .isInstanceOf(MalformedException.class)
                .hasMessageContaining(message);
    }

    @Test
    void bytesThatEndTooSoonAreMalformed() {
        assertMalformed(of(), Decoder::getBoolean, "ends within a number");
        assertMalformed(of(7), Decoder::getDouble, "ends within a number");
        assertMalformed(of(1, 2, 3), in -> in.getDoubles(new double[2], 0, 2), "ends within a number");
    }

    @Test
    void noRoomIsMadeForALengthThatTheBytesDoNotHave() {
        assertMalformed(of(Integer.MAX_VALUE, 1), Decoder::getIntArray, "a size that it does not have");
        assertMalformed(of(1), in -> in.expect(-8), "a size that it does not have");
        assertThat(of(2, 5, 6).getIntArray()).containsExactly(5, 6);
    }

    @Test
    void aBufferIsNoFileToGoBackTo() {
        assertThat(of(1).reopen(0)).isEmpty();
    }
}
