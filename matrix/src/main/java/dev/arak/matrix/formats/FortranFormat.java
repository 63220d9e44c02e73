package dev.arak.matrix.formats;

import dev.arak.matrix.io.FormatFault;
import dev.arak.matrix.io.LineReader;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A Fortran format that repeats one field along a line, such as {@code (16I5)} or {@code (1P,4D20.12)}.
 *
 * @param indent the characters before the first field of a line
 * @param decimals the digits behind the decimal point in a field that shows none
 * @param scale the power of ten that divides a field with no exponent
 */
record FortranFormat(int indent, int fieldsPerLine, int width, int decimals, int scale) {
    private static final Pattern SYNTAX = Pattern.compile("""
            \\( (?: (?<earlyScale> [+-]?\\d{1,3}) P ,? (?= \\d{1,2} X) )? (?: (?<indent> \\d{1,2}) X ,? )?
            (?: (?<scale> [+-]?\\d{1,3}) P ,? )?
            (?<repeat> [1-9]\\d{0,5})?
            (?: \\( (?: (?<innerScale> [+-]?\\d{1,3}) P ,? )? (?: (?<skip> \\d{1,2}) X ,? )? )?
            (?<letter> [IFDG] | E[SN]?) (?<width> [1-9]\\d{0,2}) (?: \\. (?<decimals> \\d{1,3}) (?: E\\d )? )?
            \\){1,2}
            """, Pattern.COMMENTS);

    static FortranFormat parse(LineReader in, String text) throws FormatFault {
        Matcher format = SYNTAX.matcher(text.replace(" ", "").toUpperCase(Locale.ROOT));
        if (!format.matches()) {
            throw in.fault(
                    "the format must repeat one field, like (16I5) or (1P,4E20.12), not " + LineReader.quote(text));
        }
        int repeat = group(format, "repeat", 1);
        int width = group(format, "skip", 0) + group(format, "width", 0);
        if (format.group("letter").equals("I")) {
            return new FortranFormat(group(format, "indent", 0), repeat, width, 0, 0);
        }
        int scale = group(format, "innerScale", group(format, "scale", group(format, "earlyScale", 0)));
        return new FortranFormat(group(format, "indent", 0), repeat, width, group(format, "decimals", 0), scale);
    }

    private static int group(Matcher format, String name, int ifAbsent) {
        String digits = format.group(name);
        return digits == null ? ifAbsent : Integer.parseInt(digits);
    }
}
