package dev.arak.kernels.fp64.inverse;

import dev.arak.kernels.disk.ScratchFile;
import dev.arak.kernels.fp64.store.ArrayTransfer;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Finished panels of the inverse in a scratch file, with the strips that were used last on the heap. A panel needs only some
 * rows of each ancestor, so it reads no more than the strips that have them. Thread-safe.
 */
final class StripFile {
    /** The reals in a column of a strip. The first strip also has the head, whose rows are asked for in any order. */
    private static final int HEIGHT = 128;

    private final ScratchFile file;
    private final long cacheBytes;
    private final int planes;
    private final Place[][] places;
    private final Map<Place, Strip> cached = new LinkedHashMap<>(16, 0.75f, true);
    private long cachedBytes;

    private record Place(long position, int checksum, int sides, int size, int top, int height) {}

    StripFile(int panels, int planes, ScratchFile file, long cacheBytes) {
        this.file = file;
        this.cacheBytes = cacheBytes;
        this.planes = planes;
        places = new Place[panels][];
    }

    void put(int panel, Strip whole) {
        List<Place> written = new ArrayList<>();
        for (int top = 0, height; top < whole.height(); top += height) {
            height = Math.min(whole.height() - top, HEIGHT + (top == 0 ? whole.size() * planes : 0));
            Strip strip = whole.cut(top, height);
            long position = file.reserve(bytes(strip));
            int checksum = ArrayTransfer.write(file, position, strip.values(), 0, strip.values().length);
            Place place = new Place(position, checksum, strip.sides(), strip.size(), top, height);
            written.add(place);
            remember(place, strip);
        }
        places[panel] = written.toArray(Place[]::new);
    }

    Strip get(int panel, int row) {
        Place place = places[panel][Math.max(0, row - places[panel][0].size * planes) / HEIGHT];
        Strip strip = recall(place);
        if (strip == null) {
            strip = new Strip(
                    new double[place.sides * place.size * place.height],
                    place.sides,
                    place.size,
                    place.top,
                    place.height);
            ArrayTransfer.read(file, place.position, place.checksum, strip.values(), 0, strip.values().length);
            remember(place, strip);
        }
        return strip;
    }

    private synchronized @Nullable Strip recall(Place place) {
        return cached.get(place);
    }

    private synchronized void remember(Place place, Strip strip) {
        cachedBytes += cached.put(place, strip) == null ? bytes(strip) : 0;
        for (Iterator<Strip> oldest = cached.values().iterator(); cachedBytes > cacheBytes; oldest.remove()) {
            cachedBytes -= bytes(oldest.next());
        }
    }

    private static long bytes(Strip strip) {
        return (long) strip.values().length * Double.BYTES;
    }
}
