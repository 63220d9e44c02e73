package dev.arak.kernels;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Method;

/**
 * Keeps the JIT from inlining a vector loop, by a handle that it cannot take for a constant. Each caller would otherwise
 * compile the loop once more, allocate its vectors until then, and go on doing so for good if it has grown too large.
 */
public final class Fence {
    @SuppressWarnings("FieldCanBeFinal")
    public MethodHandle loop;

    /** Around a class's only static method of this name. */
    public Fence(MethodHandles.Lookup caller, Class<?> owner, String name) {
        for (Method method : owner.getDeclaredMethods()) {
            if (method.getName().equals(name)) {
                try {
                    loop = caller.unreflect(method);
                    return;
                } catch (IllegalAccessException hidden) {
                    throw new LinkageError(name, hidden);
                }
            }
        }
        throw new NoSuchMethodError(name);
    }
}
