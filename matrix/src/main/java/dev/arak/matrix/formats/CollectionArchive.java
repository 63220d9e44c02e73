package dev.arak.matrix.formats;

import dev.arak.matrix.io.FormatFault;
import dev.arak.matrix.io.PackedFile;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.compress.archivers.tar.TarArchiveEntry;
import org.apache.commons.compress.archivers.tar.TarArchiveInputStream;

/**
 * A tar archive from the SuiteSparse Matrix Collection. Its matrix is the member that is named after its own folder,
 * whatever the archive is called. No other class mentions Commons Compress, so only archives load it.
 */
final class CollectionArchive {
    private static final Pattern MATRIX = Pattern.compile("(?:^|/)([^/]++)/\\1\\.(?:mtx|rb)$");

    /** Takes the matrix from a parser, in one form or the other. */
    @FunctionalInterface
    interface Reading<T> {
        T from(MatrixParser parser) throws IOException;
    }

    private CollectionArchive() {}

    static <T> T read(InputStream in, String file, Reading<T> reading) throws IOException {
        try {
            T matrix = readOnlyMatrix(new TarArchiveInputStream(in), file, reading);
            in.transferTo(OutputStream.nullOutputStream()); // reaches gzip's checksum
            return matrix;
        } catch (FormatFault e) {
            throw e;
        } catch (IOException e) {
            throw PackedFile.damaged(file, 0, e);
        }
    }

    private static <T> T readOnlyMatrix(TarArchiveInputStream tar, String file, Reading<T> reading) throws IOException {
        T matrix = null;
        String matrixName = "";
        for (TarArchiveEntry member = tar.getNextEntry(); member != null; member = tar.getNextEntry()) {
            Matcher name = MATRIX.matcher(member.getName());
            if (!name.find() || name.group(1).equals(matrixName)) {
                continue;
            }
            if (matrix != null) {
                throw new FormatFault(
                        file,
                        0,
                        "the archive holds both " + matrixName + " and " + name.group(1)
                                + "; unpack it and choose one");
            }
            matrixName = name.group(1);
            matrix = reading.from(MatrixParser.open(tar, file + " (" + member.getName() + ")"));
        }
        if (matrix == null) {
            throw new FormatFault(
                    file, 0, "the archive has no member NAME/NAME.mtx or NAME/NAME.rb; unpack it and choose a file");
        }
        return matrix;
    }
}
