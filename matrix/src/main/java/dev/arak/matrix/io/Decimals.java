package dev.arak.matrix.io;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import java.util.Arrays;

/**
 * Decimal numbers as C and Fortran write them, correctly rounded. Each parser gives NaN for anything else, including
 * Java's own forms such as {@code 1f} and {@code 0x1p3}.
 */
public final class Decimals {
    private Decimals() {}

    /** The end of the run of characters that may occur in a number such as {@code -1.5e+3}. */
    static int plainEnd(byte[] text, int start) {
        int end = start;
        for (byte c = text[end]; isMantissa(c) || isSign(c) || c == 'e' || c == 'E'; c = text[end]) {
            end++;
        }
        return end;
    }

    /** Parses a run that {@link #plainEnd} found. */
    static double parsePlain(byte[] text, int start, int end) {
        try {
            return JavaDoubleParser.parseDouble(text, start, end - start);
        } catch (NumberFormatException e) {
            return Double.NaN;
        }
    }

    /** Parses a number that stands free. There {@code 1-2} is more likely a range or a date than an exponent, and is refused. */
    public static double parseFortran(byte[] text, int start, int end) {
        int at = start < end && isSign(text[start]) ? start + 1 : start;
        while (at < end && text[at] >= '0' && text[at] <= '9') {
            at++;
        }
        return at < end && isSign(text[at]) ? Double.NaN : parseField(text, start, end, 0, 0);
    }

    /**
     * Parses by the rules of Fortran's formatted input. The exponent may be spelled {@code D+02}, {@code E 02} or just
     * {@code +102}.
     *
     * @param decimals the digits that lie behind the decimal point if there is none
     * @param scale the power of ten to divide by if there is no exponent
     */
    public static double parseField(byte[] text, int start, int end, int decimals, int scale) {
        int at = start < end && isSign(text[start]) ? start + 1 : start;
        boolean hasPoint = false;
        for (; at < end && isMantissa(text[at]); at++) {
            hasPoint |= text[at] == '.';
        }
        int mantissaEnd = at;
        long exponent = -scale;
        if (at < end) {
            if ("eEdDqQ".indexOf(text[at]) >= 0) {
                at++;
            } else if (!isSign(text[at])) {
                return Double.NaN;
            }
            boolean negative = at < end && text[at] == '-';
            if (at < end && (isSign(text[at]) || text[at] == ' ')) {
                at++;
            }
            exponent = digits(text, at, end);
            if (exponent < 0) {
                return Double.NaN;
            }
            exponent = negative ? -exponent : exponent;
        }
        String suffix = Long.toString(hasPoint ? exponent : exponent - decimals);
        byte[] plain = Arrays.copyOfRange(text, start, mantissaEnd + 1 + suffix.length());
        plain[mantissaEnd - start] = 'e';
        for (int i = 0; i < suffix.length(); i++) {
            plain[mantissaEnd - start + 1 + i] = (byte) suffix.charAt(i);
        }
        return parsePlain(plain, 0, plain.length);
    }

    /** The value of a run of digits, at most {@code Integer.MAX_VALUE}; or -1 if it is anything else. */
    public static int digits(byte[] text, int start, int end) {
        long value = 0;
        for (int at = start; at < end; at++) {
            if (text[at] < '0' || text[at] > '9') {
                return -1;
            }
            value = Math.min(10 * value + (text[at] - '0'), Integer.MAX_VALUE);
        }
        return start < end ? (int) value : -1;
    }

    /** Says why a token that parsed to NaN or infinity is refused. */
    public static String complaint(String what, String token, double parsed) {
        if (Double.isInfinite(parsed)) {
            return what + " " + LineReader.quote(token) + " is too large for double precision";
        }
        return what + " must be a finite number such as -1.5e-3, not " + LineReader.quote(token)
                + (token.contains(",") ? "; write a decimal point, and no commas" : "");
    }

    private static boolean isMantissa(byte c) {
        return (c >= '0' && c <= '9') || c == '.';
    }

    private static boolean isSign(byte c) {
        return c == '-' || c == '+';
    }
}
