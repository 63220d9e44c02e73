package dev.arak.matrix.formats;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.arak.matrix.internal.DenseArrays;
import dev.arak.matrix.io.Decimals;
import dev.arak.matrix.io.FormatFault;
import dev.arak.matrix.io.LineReader;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;

/** Plain columns of numbers, a row on each line, as spreadsheets, NumPy and MATLAB save them. */
final class ColumnsParser {
    private static final Pattern BLANKS = Pattern.compile("[ \t]+");
    private static final Pattern COMMA = Pattern.compile(",");
    private static final Pattern SEMICOLON = Pattern.compile(";");
    private static final Pattern EMPTY_ROW = Pattern.compile("[\\h,;\"]*+");

    /** Starts with a word, other than those that stand for a missing or infinite value. */
    private static final Pattern HEADING = Pattern.compile("(?i)[\\h,;\"]*+(?!(nan|na|n/a|inf|infinity)\\b)\\p{L}");

    /** A line with a cell like this is a row with a mistyped first value, and no heading. */
    private static final Pattern NUMERIC_CELL = Pattern.compile("[,;\t][ \"]*+[+-]?[\\d.]++[ \"]*+([,;\t]|$)");

    /** 1,5 or 1.234,5 or 1,234.5: two cells, unless the comma is part of a number. */
    private static final Pattern NUMBER_WITH_COMMA = Pattern.compile(
            "[+-]?((\\d++|\\d{1,3}(\\.\\d{3}){1,6}),\\d++([eE][+-]?\\d++)?|\\d{1,3}(,\\d{3}){1,6}(\\.\\d*+)?)");

    private static final Pattern COMPLEX = Pattern.compile("\\(?(.*[\\d.])([+-][\\d.]++(?:[eE][+-]?\\d++)?)[ij]\\)?");

    private final LineReader in;
    private final DoubleStream.Builder reals = DoubleStream.builder();
    private final DoubleStream.Builder imaginaries = DoubleStream.builder();
    private boolean isComplex;
    private String row = "";

    ColumnsParser(LineReader in) {
        this.in = in;
    }

    DenseArrays dense() throws IOException {
        String heading = skipHeadings();
        String firstRow = row;
        long firstLine = in.line();
        Pattern separator = separatorOf(firstRow);
        int columns = cells(firstRow, separator).size();
        if (heading.startsWith(",") || heading.startsWith(";") || heading.startsWith("\"\"")) {
            throw in.fault("the first column has no name, so it seems to number the rows; save the values without it");
        }
        boolean ambiguous = separator.equals(COMMA) && cells(heading, COMMA).size() < 2;
        do {
            List<String> cells = cells(row, separator);
            for (String cell : cells) {
                add(cell);
            }
            if (cells.size() != columns) {
                throw in.fault("the row " + LineReader.quote(row) + " has " + numbers(cells.size()) + ", and line "
                        + firstLine + " has " + columns
                        + (separator.equals(COMMA) ? "; a comma separates columns, so write a decimal point" : ""));
            }
            ambiguous = ambiguous && NUMBER_WITH_COMMA.matcher(row).matches();
        } while (nextRow());
        if (ambiguous) {
            throw in.fault(
                    firstLine,
                    LineReader.quote(firstRow) + " may be one number or " + columns
                            + "; write a decimal point and no commas, or separate columns by blanks or semicolons");
        }
        double[] real = byColumns(reals, columns);
        return new DenseArrays(
                real.length / columns, columns, real, isComplex ? byColumns(imaginaries, columns) : null);
    }

    /** Moves to the first row of numbers, and returns the last heading above it, which may be empty. */
    private String skipHeadings() throws IOException {
        String heading = "";
        while (nextRow()) {
            if (!HEADING.matcher(row).lookingAt() || NUMERIC_CELL.matcher(row).find()) {
                return heading;
            }
            heading = row;
        }
        throw in.fault(
                heading.isEmpty()
                        ? "the file is empty"
                        : "expected a Matrix Market banner or rows of numbers, but found only text such as "
                                + LineReader.quote(heading));
    }

    private boolean nextRow() throws IOException {
        while (in.nextDataLine()) {
            row = in.restBeforeComment();
            if (!EMPTY_ROW.matcher(row).matches()) {
                return true;
            }
        }
        return false;
    }

    /** Commas separate only if that leaves whole cells: in {@code 1,5 2,5} and {@code "1,5"} they do not. */
    private static Pattern separatorOf(String row) {
        if (row.contains(";")) {
            return SEMICOLON;
        }
        return row.contains(",") && cells(row, COMMA).stream().allMatch(cell -> cell.matches("[^\\h\"]*+"))
                ? COMMA
                : BLANKS;
    }

    /** Spreadsheets pad rows with empty cells, which are dropped. */
    private static List<String> cells(String row, Pattern separator) {
        return Arrays.stream(separator.split(row, 0))
                .map(String::strip)
                .map(cell -> cell.length() > 1 && cell.startsWith("\"") && cell.endsWith("\"")
                        ? cell.substring(1, cell.length() - 1).strip()
                        : cell)
                .toList();
    }

    private void add(String cell) throws FormatFault {
        Matcher complex = COMPLEX.matcher(cell);
        if ((cell.contains("i") || cell.contains("j")) && complex.matches()) {
            isComplex = true;
            reals.add(number(complex.group(1)));
            imaginaries.add(number(complex.group(2)));
        } else {
            reals.add(number(cell));
            imaginaries.add(0);
        }
    }

    private double number(String cell) throws FormatFault {
        if (cell.isEmpty()) {
            throw in.fault("the row " + LineReader.quote(row) + " has an empty cell");
        }
        byte[] text = cell.getBytes(UTF_8);
        double value = Decimals.parseFortran(text, 0, text.length);
        if (!Double.isFinite(value)) {
            throw in.fault(Decimals.complaint("the value", cell, value));
        }
        return value;
    }

    private static double[] byColumns(DoubleStream.Builder values, int columns) {
        double[] byRows = values.build().toArray();
        int rows = byRows.length / columns;
        double[] byColumns = new double[byRows.length];
        Arrays.setAll(byColumns, at -> byRows[at % rows * columns + at / rows]);
        return byColumns;
    }

    private static String numbers(int count) {
        return count + (count == 1 ? " number" : " numbers");
    }
}
