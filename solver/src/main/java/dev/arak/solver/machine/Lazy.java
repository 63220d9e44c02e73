package dev.arak.solver.machine;

import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A value that is made when it is first asked for, and only once. */
public final class Lazy<T> {
    private @Nullable Supplier<T> maker;
    private volatile @Nullable T value;

    public Lazy(Supplier<T> maker) {
        this.maker = maker;
    }

    public T get() {
        T known = value;
        return known != null ? known : make();
    }

    /** Lets go of the maker, and so of all that it holds. */
    private synchronized T make() {
        if (maker != null) {
            value = maker.get();
            maker = null;
        }
        return Objects.requireNonNull(value);
    }

    public boolean isKnown() {
        return value != null;
    }
}
