package dev.arak.matrix.formats;

import dev.arak.matrix.internal.InvalidEntryException;
import dev.arak.matrix.internal.SparseBuilder;
import dev.arak.matrix.io.FormatFault;
import dev.arak.matrix.io.LineReader;
import dev.arak.threads.Workers;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.concurrent.CancellationException;

/**
 * Matrix Market's coordinate format: a position and a value on each line, in any order. A large file is parsed in rounds,
 * on all cores; meanwhile one thread stores the entries of the round before, and reads the lines of the next.
 */
final class CoordinateParser extends MatrixParser {
    /** Several to a thread, since one of them has other work first. */
    private static final int BATCHES_PER_THREAD = 4;

    private final boolean vector;

    /** Faults that show only once the entries are sorted are traced back to their lines through this. */
    private final BitSet entryLines = new BitSet();

    private int entries;
    private long linesStored;
    private boolean ended;

    CoordinateParser(LineReader in, Header header, boolean vector) {
        super(in, header);
        this.vector = vector;
    }

    @Override
    void readEntries(SparseBuilder builder) throws IOException {
        builder.expect(header.entries());
        int threads = new Workers(Runtime.getRuntime().availableProcessors(), null).parts(header.entries());
        if (threads > 1) {
            readInRounds(builder, new Workers(threads, null));
        }
        for (var batch = new EntryBatch(in, header, vector); !ended; ) {
            ended = !batch.load(in);
            batch.parse();
            store(batch, builder);
        }
        if (entries < header.entries()) {
            throw in.fault(header.line() + linesStored, header.truncation(entries));
        }
    }

    private void readInRounds(SparseBuilder builder, Workers workers) throws IOException {
        int most = BATCHES_PER_THREAD * workers.threads();
        List<EntryBatch> loaded = new ArrayList<>();
        List<EntryBatch> parsed = new ArrayList<>();
        try {
            do {
                round(loaded, parsed, most, builder, workers);
                List<EntryBatch> reloaded = parsed;
                parsed = loaded;
                loaded = reloaded;
            } while (!loaded.isEmpty() || !parsed.isEmpty());
        } catch (UncheckedIOException failure) {
            throw failure.getCause();
        } catch (CancellationException interrupted) {
            throw new InterruptedIOException("the reading was interrupted");
        }
    }

    private void round(
            List<EntryBatch> loaded, List<EntryBatch> parsed, int most, SparseBuilder builder, Workers workers) {
        workers.loop(1 + loaded.size(), part -> {
                    try {
                        if (part == 0) {
                            storeAndReload(parsed, most, builder);
                        } else {
                            loaded.get(part - 1).parse();
                        }
                    } catch (IOException failure) {
                        throw new UncheckedIOException(failure);
                    }
                })
                .run();
    }

    private void storeAndReload(List<EntryBatch> batches, int most, SparseBuilder builder) throws IOException {
        for (EntryBatch batch : batches) {
            store(batch, builder);
        }
        int count = 0;
        for (; count < most && !ended; count++) {
            if (count == batches.size()) {
                batches.add(new EntryBatch(in, header, vector));
            }
            ended = !batches.get(count).load(in);
        }
        batches.subList(count, batches.size()).clear();
    }

    private void store(EntryBatch batch, SparseBuilder builder) throws FormatFault {
        int wanted = Math.min(batch.size, header.entries() - entries);
        for (int k = 0; k < wanted; k++) {
            store(batch, k, builder);
        }
        entries += wanted;
        if (entries == header.entries() && (wanted < batch.size || batch.fault != null)) {
            throw in.fault(lineOf(batch, wanted), header.excess());
        }
        if (batch.fault != null) {
            throw batch.fault.shifted(linesStored);
        }
        linesStored += batch.in.line() - header.line();
        if (batch.streamFault != null) {
            throw batch.streamFault.shifted(linesStored);
        }
    }

    private void store(EntryBatch batch, int k, SparseBuilder builder) throws FormatFault {
        long line = lineOf(batch, k);
        try {
            add(builder, batch.rows[k], batch.columns[k], batch.reals[k], batch.imaginaries[k]);
        } catch (InvalidEntryException e) {
            throw in.fault(line, e.oneBasedMessage());
        }
        if (line < Integer.MAX_VALUE) {
            entryLines.set((int) line);
        }
    }

    private long lineOf(EntryBatch batch, int k) {
        return header.line() + linesStored + batch.lines[k];
    }

    @Override
    long lineOf(int ordinal) {
        return entryLines.stream().skip(ordinal).findFirst().orElse(0);
    }
}
