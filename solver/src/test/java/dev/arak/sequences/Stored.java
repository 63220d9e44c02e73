package dev.arak.sequences;

import dev.arak.Analysis;
import dev.arak.Arak;
import dev.arak.Factorization;
import dev.arak.Options;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;

/** The bytes of a saved factor or analysis. */
final class Stored {
    interface Saver {
        void save(OutputStream out) throws IOException;
    }

    private final ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    private final Options options;

    Stored(Saver saver, Setup setup) {
        options = setup.forLoading();
        try {
            saver.save(bytes);
        } catch (IOException failure) {
            throw new Fault("cannot be saved", failure);
        }
    }

    Factorization factorization() {
        try {
            return Arak.load(new ByteArrayInputStream(bytes.toByteArray()), options);
        } catch (IOException failure) {
            throw new Fault("does not load", failure);
        }
    }

    Analysis analysis() {
        try {
            return Arak.loadAnalysis(new ByteArrayInputStream(bytes.toByteArray()), options);
        } catch (IOException failure) {
            throw new Fault("does not load", failure);
        }
    }
}
