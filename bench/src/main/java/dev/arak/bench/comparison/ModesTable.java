package dev.arak.bench.comparison;

import com.google.gson.JsonObject;
import dev.arak.Arak;
import dev.arak.Options;
import dev.arak.matrix.MatrixFiles;
import dev.arak.matrix.SparseMatrix;
import dev.arak.matrix.Symmetry;
import dev.arak.testmatrices.ModelProblem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The lowest modes of a clamped solid, from the analysis to the vectors, in a cold JVM and by ARPACK. */
public final class ModesTable {
    private static final int SIDE = 32;
    private static final int LIMIT_SECONDS = 900;

    private ModesTable() {}

    /** Arak's run. The arguments are the two files and the number of modes. */
    public static void main(String[] arguments) throws IOException {
        SparseMatrix k = MatrixFiles.read(Path.of(arguments[0]));
        SparseMatrix m = MatrixFiles.read(Path.of(arguments[1]));
        int count = Integer.parseInt(arguments[2]);
        long start = System.nanoTime();
        double[] values =
                Arak.eigenproblem(k, m, Options.defaults()).lowest(count).values();
        System.out.println("{\"answer_seconds\": " + (System.nanoTime() - start) / 1e9 + ", \"highest\": "
                + values[count - 1] + "}");
    }

    static String measure() throws IOException, InterruptedException {
        StringBuilder table = new StringBuilder(
                "\n| Modes | Arak, s | ARPACK on CHOLMOD, s | On PARDISO, s | Better peer ÷ Arak |\n|---|--:|--:|--:|--:|\n");
        Path stiffness = Files.createTempFile("arak-bench", ".mtx");
        Path mass = Files.createTempFile("arak-bench", ".mtx");
        try {
            SparseMatrix k = ModelProblem.ELASTICITY.generate(SIDE);
            MatrixFiles.write(stiffness, k);
            MatrixFiles.write(mass, consistentMass(k));
            for (String count : List.of("20", "100")) {
                table.append(row(stiffness.toString(), mass.toString(), count));
            }
        } finally {
            Files.delete(stiffness);
            Files.delete(mass);
        }
        return table.toString();
    }

    private static String row(String k, String m, String count) throws IOException, InterruptedException {
        JsonObject ours = Runs.report(Runs.java(List.of(), ModesTable.class, k, m, count), LIMIT_SECONDS)
                .orElseThrow();
        double[] seconds = {ours.get("answer_seconds").getAsDouble(), 0, 0};
        for (int peer = 1; peer <= 2; peer++) {
            JsonObject theirs = Runs.report(
                            Runs.peer(
                                    peer == 1 ? "arpack-cholmod" : "arpack-pardiso", k, "--mass", m, "--modes", count),
                            LIMIT_SECONDS)
                    .orElseThrow();
            System.err.println(ours + " " + theirs);
            seconds[peer] = theirs.get("answer_seconds").getAsDouble();
        }
        return Page.row(count, seconds[0], seconds[1], seconds[2], Math.min(seconds[1], seconds[2]) / seconds[0]);
    }

    /** That of trilinear elements on the free nodes: the product of (1, 4, 1) along each axis. */
    private static SparseMatrix consistentMass(SparseMatrix k) {
        SparseMatrix.Builder mass = SparseMatrix.builder(k.rows(), Symmetry.SYMMETRIC);
        int side = SIDE + 1;
        for (int column = 0; column < k.columns(); column++) {
            for (int entry = k.columnStart(column); entry < k.columnStart(column + 1); entry++) {
                int row = k.rowIndex(entry);
                if (row % 3 == column % 3) {
                    double value = 1;
                    for (int axis = 0, one = row / 3, other = column / 3;
                            axis < 3;
                            axis++, one /= side, other /= side) {
                        int place = one % side;
                        value *= place != other % side
                                ? 1
                                : axis < 2 ? (place % SIDE == 0 ? 2 : 4) : place == SIDE - 1 ? 2 : 4;
                    }
                    mass.add(row, column, value);
                }
            }
        }
        return mass.build();
    }
}
