package dev.arak.kernels;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Method;

/**
 * Keeps the JIT from inlining a vector loop, by a handle that it cannot take for a constant. Each caller would otherwise
 * compile the loop once more, allocate its vectors until then, and go on doing so for good if it has grown too large.
 */
public final class Fence {
    public MethodHandle loop;

    private final MethodHandles.Lookup caller;
    private final Method method;

    /** Around a class's only static method of this name. */
    public Fence(MethodHandles.Lookup caller, Class<?> owner, String name, Training training) {
        this.caller = caller;
        method = only(owner, name);
        loop = handle(caller, method);
        training.fences.add(this);
    }

    private static Method only(Class<?> owner, String name) {
        for (Method method : owner.getDeclaredMethods()) {
            if (method.getName().equals(name)) {
                return method;
            }
        }
        throw new NoSuchMethodError(name);
    }

    private static MethodHandle handle(MethodHandles.Lookup caller, Method method) {
        try {
            return caller.unreflect(method);
        } catch (IllegalAccessException hidden) {
            throw new LinkageError(method.getName(), hidden);
        }
    }

    /** HotSpot may compile the loop into its handle before it has a profile, and that code allocates for good. */
    void renew() {
        loop = handle(caller, method);
    }
}
