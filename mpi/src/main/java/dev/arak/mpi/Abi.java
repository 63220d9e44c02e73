package dev.arak.mpi;

import com.sun.jna.Native;
import com.sun.jna.NativeLibrary;
import com.sun.jna.Pointer;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The two binary interfaces that implementations of MPI have. They differ in their handles and constants. */
enum Abi {
    /** Its handles are addresses. */
    OPEN_MPI("ompi_mpi_comm_world", -1, 0, List.of("libmpi.so.40")) {
        @Override
        Object handle(NativeLibrary library, Predefined name) {
            return library.getGlobalVariableAddress(name.symbol);
        }

        @Override
        Object read(Pointer at) {
            return at.getPointer(0);
        }

        @Override
        void write(Pointer at, Object handle) {
            at.setPointer(0, (Pointer) handle);
        }

        @Override
        int handleBytes() {
            return Native.POINTER_SIZE;
        }

        @Override
        @Nullable
        Object communicator(NativeLibrary library, int fortranHandle) {
            return library.getFunction("MPI_Comm_f2c").invokePointer(new Object[] {fortranHandle});
        }
    },

    /** Its handles are integers. Intel MPI, MVAPICH and Cray's MPI belong to it. */
    MPICH("MPIR_Dup_fn", -2, 1, List.of("libmpi.so.12", "libmpich.so.12")) {
        @Override
        Object handle(NativeLibrary library, Predefined name) {
            return name.number;
        }

        @Override
        Object read(Pointer at) {
            return at.getInt(0);
        }

        @Override
        void write(Pointer at, Object handle) {
            at.setInt(0, (Integer) handle);
        }

        @Override
        int handleBytes() {
            return Integer.BYTES;
        }

        /** Four bits of a handle tell what kind of object it names. */
        @Override
        @Nullable
        Object communicator(NativeLibrary library, int fortranHandle) {
            return (fortranHandle >> 26 & 0xF) == 1 ? fortranHandle : null;
        }
    };

    enum Predefined {
        COMM_WORLD("ompi_mpi_comm_world", 0x44000000),
        COMM_NULL("ompi_mpi_comm_null", 0x04000000),
        BYTE("ompi_mpi_byte", 0x4c00010d),
        INFO_NULL("ompi_mpi_info_null", 0x1c000000),
        REQUEST_NULL("ompi_request_null", 0x2c000000),
        ERRORS_RETURN("ompi_mpi_errors_return", 0x54000001);

        private final String symbol;
        private final int number;

        Predefined(String symbol, int number) {
            this.symbol = symbol;
            this.number = number;
        }
    }

    /** A symbol that only this family's libraries have. */
    private final String mark;

    final int anySource;
    final int typeShared;

    @SuppressWarnings("ImmutableEnumChecker")
    final List<String> libraries;

    Abi(String mark, int anySource, int typeShared, List<String> libraries) {
        this.mark = mark;
        this.anySource = anySource;
        this.typeShared = typeShared;
        this.libraries = libraries;
    }

    static Optional<Abi> of(NativeLibrary library) {
        return Stream.of(values()).filter(family -> family.marks(library)).findFirst();
    }

    private boolean marks(NativeLibrary library) {
        try {
            library.getGlobalVariableAddress(mark);
            return true;
        } catch (UnsatisfiedLinkError absent) {
            return false;
        }
    }

    abstract Object handle(NativeLibrary library, Predefined name);

    abstract Object read(Pointer at);

    abstract void write(Pointer at, Object handle);

    abstract int handleBytes();

    /** Returns null for a number that names no communicator. */
    abstract @Nullable Object communicator(NativeLibrary library, int fortranHandle);
}
