package dev.arak.models.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.text.ParseException;
import java.util.ArrayList;
import java.util.List;

/**
 * What a file in PaStiX's format says: after any comments come the model's name and then lines of coefficients.
 *
 * @param warnings one for each line that was not used, with its number and the cause
 */
record ModelFile(String name, CoefficientTable table, Notes notes, List<String> warnings) {
    /** A file that sets every slot has under 20 KiB. */
    private static final int MAX_BYTES = 1 << 20;

    private static final int MAX_WARNINGS = 20;

    /** The message of a refusal gives the cause only: the caller knows what the file is called. */
    static ModelFile read(InputStream in) throws IOException {
        String name = null;
        List<ModelLine> lines = new ArrayList<>();
        List<String> warnings = new ArrayList<>();
        Notes notes = new Notes();
        int number = 0;
        for (String untrimmed : text(in).lines().toList()) {
            number++;
            String text = untrimmed.strip();
            if (text.isEmpty() || text.startsWith("#")) {
                int commentLine = number;
                notes.read(text, fault -> warnings.add("line " + commentLine + ": " + fault + "; the line is skipped"));
                continue;
            }
            try {
                ModelLine line = ModelLine.parse(text);
                if (name == null) {
                    warnings.add("line " + number + ": these coefficients are taken for the model's name, as in"
                            + " PaStiX; put a name above them");
                } else {
                    lines.add(line);
                }
            } catch (ParseException e) {
                if (name != null) {
                    warnings.add("line " + number + ": " + e.getMessage() + "; the line is skipped");
                }
            }
            name = name == null ? text : name;
        }
        if (name == null) {
            throw new IOException("it is empty or holds only comments, but needs a name and then coefficients");
        }
        return new ModelFile(name, CoefficientTable.of(lines), notes, abridged(warnings));
    }

    private static String text(InputStream in) throws IOException {
        byte[] bytes = in.readNBytes(MAX_BYTES + 1);
        if (bytes.length > MAX_BYTES) {
            throw new IOException("it is larger than 1 MiB, the limit for a model file");
        }
        String text = new String(bytes, UTF_8);
        if (text.indexOf('\0') >= 0) {
            throw new IOException("it holds zero bytes, so it is binary or UTF-16; save it as UTF-8 text");
        }
        return text.replace("\uFEFF", "");
    }

    private static List<String> abridged(List<String> warnings) {
        if (warnings.size() <= MAX_WARNINGS) {
            return List.copyOf(warnings);
        }
        List<String> first = new ArrayList<>(warnings.subList(0, MAX_WARNINGS - 1));
        first.add("further down: " + (warnings.size() - first.size()) + " more bad lines are skipped");
        return List.copyOf(first);
    }
}
