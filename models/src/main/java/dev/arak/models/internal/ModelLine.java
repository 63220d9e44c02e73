package dev.arak.models.internal;

import dev.arak.models.Arithmetic;
import dev.arak.models.Kernel;
import java.math.BigDecimal;
import java.text.ParseException;
import java.util.Arrays;

/** One line of coefficients in a model file: {@code 1;potrf;4.07e-07;-1.47e-07;1.71e-08;2.44e-11}. */
@SuppressWarnings("ArrayRecordComponent") // Never compared, and never leaves the package.
record ModelLine(Arithmetic arithmetic, Kernel kernel, double[] coefficients) {
    /** Keeps every cost finite, whatever the sizes. */
    private static final double LARGEST_COEFFICIENT = 1e100;

    private static final int LONGEST_NUMBER = 400;
    private static final int LONGEST_QUOTE = 40;

    /** Letter case, spaces around fields, extra fields and a trailing comment do not matter. */
    static ModelLine parse(String text) throws ParseException {
        String[] fields = text.split("#", 2)[0].split(";", -1);
        if (fields.length < 2) {
            throw fault("expected ARITHMETIC;KERNEL;COEFFICIENTS with semicolons between, but found " + quote(text));
        }
        Arithmetic arithmetic = arithmetic(fields[0].strip());
        Kernel kernel = kernel(fields[1].strip());
        double[] coefficients = new double[Family.of(kernel).coefficientCount()];
        if (fields.length - 2 < coefficients.length) {
            throw fault(Notation.label(kernel) + " needs " + coefficients.length + " coefficients, but has "
                    + (fields.length - 2));
        }
        for (int term = 0; term < coefficients.length; term++) {
            coefficients[term] = coefficient(fields[2 + term].strip());
        }
        return new ModelLine(arithmetic, kernel, coefficients);
    }

    private static Arithmetic arithmetic(String field) throws ParseException {
        for (Arithmetic arithmetic : Arithmetic.values()) {
            if (field.equals(Integer.toString(Notation.code(arithmetic)))) {
                return arithmetic;
            }
        }
        throw fault("the arithmetic must be 0, 1, 2 or 3, not " + quote(field));
    }

    private static Kernel kernel(String field) throws ParseException {
        for (Kernel kernel : Kernel.values()) {
            if (field.equalsIgnoreCase(Notation.label(kernel))) {
                return kernel;
            }
        }
        throw fault("the kernel must be one of "
                + Arrays.stream(Kernel.values()).map(Notation::label).toList() + ", not " + quote(field));
    }

    private static double coefficient(String field) throws ParseException {
        try {
            // BigDecimal's grammar is the plain decimal one: no NaN, no infinity, no suffix such as 1f.
            double value = field.length() > LONGEST_NUMBER ? Double.NaN : new BigDecimal(field).doubleValue();
            if (Math.abs(value) <= LARGEST_COEFFICIENT) {
                return value;
            }
            throw fault("the coefficient " + quote(field) + " is out of range");
        } catch (NumberFormatException e) {
            throw fault("the coefficient " + quote(field) + " is not a number such as 2.44e-11");
        }
    }

    private static String quote(String text) {
        return "'" + (text.length() > LONGEST_QUOTE ? text.substring(0, LONGEST_QUOTE) + "..." : text) + "'";
    }

    private static ParseException fault(String cause) {
        return new ParseException(cause, 0);
    }
}
