package dev.arak.solver.io;

import dev.arak.kernels.bytes.Encoder;
import dev.arak.scheduler.Runner;
import java.io.IOException;
import java.io.OutputStream;
import java.util.function.Consumer;

/** Writes a stored file through one frame of memory. */
final class FrameOutput {
    private final OutputStream out;
    private final Frame frame = new Frame();
    private long frames;

    private FrameOutput(OutputStream out) {
        this.out = out;
    }

    static void write(OutputStream out, StoredHeader header, Consumer<Encoder> contents) throws IOException {
        header.write(out);
        FrameOutput output = new FrameOutput(out);
        try {
            contents.accept(new Encoder(output.frame.contents, full -> output.drain()));
            if (output.frame.contents.position() > 0) {
                output.drain();
            }
            output.drain();
        } catch (StreamFault fault) {
            throw fault.cause;
        }
        out.flush();
    }

    private void drain() {
        Runner.checkCancelled();
        try {
            frame.write(frames++, out);
        } catch (IOException failure) {
            throw new StreamFault(failure);
        }
    }
}
