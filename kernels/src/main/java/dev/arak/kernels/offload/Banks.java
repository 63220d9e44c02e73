package dev.arak.kernels.offload;

import dev.arak.kernels.opencl.ClSession;
import dev.arak.kernels.opencl.OpenClException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** The buffers that hold a device's panels. The lines of all are numbered through, as a {@link Pool} does it. */
record Banks(List<ClSession.Buffer> buffers, int lines) {
    /** As many as the kernels take. */
    private static final int MOST = 4;

    /** As much as is wanted, or if others are using the device a half, a quarter and so on, but not under the least. */
    static Banks allocate(ClSession session, long wantedBytes, long leastBytes, long largestBufferBytes) {
        long largest = Math.min(largestBufferBytes, ClSession.bytes(Integer.MAX_VALUE / MOST - 1));
        for (long bytes = Math.min(wantedBytes, MOST * largest); bytes >= leastBytes; bytes /= 2) {
            int count = (int) ((bytes - 1) / largest + 1);
            int lines = (int) (bytes / count / ClSession.LINE_BYTES);
            try {
                return new Banks(session.buffers(count, ClSession.bytes(lines)), lines);
            } catch (OpenClException failure) {
                if (!failure.lacksMemory) {
                    throw failure;
                }
            }
        }
        throw new OpenClException("too little of its memory may be used, or is free");
    }

    ClSession.Buffer bufferOf(int line) {
        return buffers.get(line / (lines + 1));
    }

    long offsetOf(int line) {
        return ClSession.bytes(line % (lines + 1));
    }

    /** As the kernels take them. */
    List<Object> arguments() {
        List<Object> arguments = new ArrayList<>(buffers);
        arguments.addAll(Collections.nCopies(MOST - buffers.size(), buffers.get(0)));
        arguments.add(lines + 1);
        return arguments;
    }
}
