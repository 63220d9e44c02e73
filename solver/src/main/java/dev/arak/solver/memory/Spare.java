package dev.arak.solver.memory;

import java.lang.ref.SoftReference;
import java.util.Collections;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Memory that is kept for its next use. The collector may take it, and so may any work that finds the heap short. */
public final class Spare<T> {
    private static final Set<Spare<?>> ALL =
            Collections.synchronizedSet(Collections.newSetFromMap(new WeakHashMap<>()));

    private final AtomicReference<@Nullable SoftReference<T>> kept = new AtomicReference<>();

    /** The reference to what was taken last, which serves again when that comes back. */
    private volatile @Nullable SoftReference<T> lent;

    public Spare() {
        ALL.add(this);
    }

    public void keep(T value) {
        SoftReference<T> known = lent;
        kept.set(known != null && known.refersTo(value) ? known : new SoftReference<>(value));
    }

    /** Gives what was kept to one caller. */
    public @Nullable T take() {
        SoftReference<T> reference = kept.getAndSet(null);
        if (reference == null) {
            return null;
        }
        lent = reference;
        return reference.get();
    }

    public void release() {
        kept.set(null);
    }

    static void releaseAll() {
        ALL.forEach(Spare::release);
    }
}
