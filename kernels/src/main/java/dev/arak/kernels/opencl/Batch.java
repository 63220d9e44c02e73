package dev.arak.kernels.opencl;

import dev.arak.kernels.EntryMap;
import dev.arak.kernels.Form;
import dev.arak.kernels.PanelLayout;
import dev.arak.kernels.Pivoting;
import dev.arak.kernels.ScaledEntries;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.stream.IntStream;
import org.jocl.cl_mem;

/** Targets that do not depend on each other, laid out on the device, and the launches that work on all at once. */
final class Batch {
    final List<Target> targets;

    /** Where each target's sums begin within theirs, and last where they end; and the same for the results. */
    final int[] sumStart;

    final int[] resultStart;

    private final Geometry geometry;
    private final PanelLayout layout;
    private final ClSession session;

    Batch(List<Target> targets, Geometry geometry, ClSession session) {
        this.targets = targets;
        this.geometry = geometry;
        this.session = session;
        layout = geometry.layout();
        sumStart = new int[targets.size() + 1];
        resultStart = new int[targets.size() + 1];
        for (int i = 0; i < targets.size(); i++) {
            sumStart[i + 1] = sumStart[i] + geometry.sumLines(targets.get(i));
            resultStart[i + 1] = resultStart[i] + geometry.resultLines(targets.get(i));
        }
    }

    int sumLines() {
        return sumStart[targets.size()];
    }

    int resultLines() {
        return resultStart[targets.size()];
    }

    /** Sets the matrix's entries in the cleared sums. The values wait in the results' place, in as many turns as fit. */
    void assemble(ScaledEntries entries, int sums, int results) {
        EntryMap map = entries.map();
        int capacity = (int) (ClSession.bytes(resultLines()) / (2L * geometry.realBytes()));
        IntStream.Builder places = IntStream.builder();
        int count = 0;
        session.staged(0);
        for (int i = 0; i < targets.size(); i++) {
            int first = layout.firstColumn(targets.get(i).panel());
            for (int column = first; column < layout.firstColumn(targets.get(i).panel() + 1); column++) {
                for (int entry = map.columnStart()[column]; entry < map.columnStart()[column + 1]; entry++) {
                    place(targets.get(i), sums + sumStart[i], map.row()[entry], column - first, places);
                    stage(entries.real(entry, column));
                    stage(entries.imaginary(entry, column) * (map.row()[entry] < 0 ? geometry.sign() : 1));
                    if (++count == capacity) {
                        launchAssembly(places.build().toArray(), results);
                        places = IntStream.builder();
                        count = 0;
                    }
                }
            }
        }
        launchAssembly(places.build().toArray(), results);
    }

    private void place(Target target, int line, int mappedRow, int column, IntStream.Builder places) {
        int width = layout.width(target.panel());
        int row = mappedRow < 0 ? ~mappedRow : mappedRow;
        int inHead = row - layout.firstColumn(target.panel());
        int position = inHead < width ? inHead : geometry.type().padded(width) + layout.rowsBefore(target.panel(), row);
        int twin = mappedRow < 0 && geometry.form() == Form.GETRF ? geometry.twinLines(target) : 0;
        int inSliver = position % geometry.sliverRows();
        places.add(line + twin + geometry.blockLines(position - inSliver, width) + geometry.blockLines(1, column))
                .add(inSliver);
    }

    private void stage(double value) {
        ByteBuffer staging = session.staging;
        if (geometry.type().single()) {
            staging.putFloat((float) value);
        } else {
            staging.putDouble(value);
        }
    }

    private void launchAssembly(int[] places, int values) {
        int count = places.length / 2;
        if (count > 0) {
            session.upload(ClSession.lines(session.staging.position()), values);
            session.launch(
                    "assemble", session.groupsFor(count), session.pool, session.integers(places, false), count, values);
        }
    }

    /**
     * Subtracts the products of some sources.
     *
     * @param sources six numbers for each, as the kernel's {@code Source} has them
     * @param sourceStart where each target's sources begin among them, and last where they end
     */
    void update(int sums, cl_mem rowLists, int[] sources, int[] sourceStart) {
        IntStream.Builder tiles = IntStream.builder();
        int count = 0;
        for (int i = 0; i < targets.size(); i++) {
            for (int side = 0; side < geometry.form().triangles() && sourceStart[i] < sourceStart[i + 1]; side++) {
                int line = sums + sumStart[i] + side * geometry.twinLines(targets.get(i));
                count += addTiles(targets.get(i), line, new int[] {side, sourceStart[i], sourceStart[i + 1]}, tiles);
            }
        }
        int[] list = IntStream.concat(tiles.build(), IntStream.of(sources)).toArray();
        session.launch(
                "update",
                count,
                session.pool,
                rowLists,
                session.integers(list, false),
                list.length - sources.length,
                geometry.sign());
    }

    /** Adds each tile as the kernel's {@code Tile} has it, and returns their number. None straddles the head's end. */
    private int addTiles(Target target, int line, int[] sideAndSources, IntStream.Builder tiles) {
        Tiling tiling = session.program.tiling;
        int width = layout.width(target.panel());
        int first = layout.firstColumn(target.panel());
        int count = 0;
        for (int top = target.fromRow(), rows; top < target.toRow(); top += rows) {
            boolean inHead = top < width;
            rows = Math.min(tiling.rows(), (inHead ? width : target.toRow()) - top);
            int start = inHead
                    ? geometry.blockLines(top, width)
                    : geometry.headLines(target)
                            + geometry.blockLines(top - width - geometry.firstBelow(target), width);
            int rowList = inHead ? -1 : layout.rowStart(target.panel()) + top - width;
            for (int column = 0; column < Math.min(width, top + rows); column += tiling.columns(), count++) {
                IntStream.of(line + start, width, rows, first + top, rowList, column, first)
                        .forEach(tiles);
                IntStream.of(sideAndSources).forEach(tiles);
            }
        }
        return count;
    }

    /** The panels as the kernels' {@code Panel} has them, and a flag for each that is set if its pivots fail. */
    record Panels(cl_mem list, cl_mem rejected) {}

    Panels factorDiagonals(int sums, int results, Pivoting pivoting) {
        IntStream.Builder list = IntStream.builder();
        for (int i = 0; i < targets.size(); i++) {
            Target target = targets.get(i);
            int width = layout.width(target.panel());
            int result = results + resultStart[i];
            int twin = geometry.form() == Form.GETRF ? geometry.twinLines(target) : 0;
            int below = geometry.type().padded(layout.below(target.panel()));
            IntStream.of(
                            sums + sumStart[i],
                            result,
                            twin,
                            result + geometry.sumLines(target),
                            width,
                            geometry.type().padded(width),
                            below)
                    .forEach(list);
        }
        Panels panels = new Panels(
                session.integers(list.build().toArray(), false), session.integers(new int[targets.size()], false));
        int definite = geometry.form() == Form.POTRF ? 1 : 0;
        float floor = geometry.form().pivots() ? (float) pivoting.floor() : 0;
        session.launch(
                "factor_diagonal",
                targets.size(),
                session.pool,
                panels.list(),
                panels.rejected(),
                geometry.sign(),
                definite,
                limit(pivoting),
                floor);
        return panels;
    }

    void solveRows(Panels panels, Pivoting pivoting) {
        IntStream.Builder list = IntStream.builder();
        for (int i = 0; i < targets.size(); i++) {
            int rows = geometry.type().padded(layout.below(targets.get(i).panel()));
            for (int side = 0; side < geometry.form().triangles(); side++) {
                for (int row = 0; row < rows; row += session.program.tiling.items()) {
                    list.add(i).add(side).add(row);
                }
            }
        }
        int[] groups = list.build().toArray();
        session.launch(
                "solve_rows",
                groups.length / 3,
                session.pool,
                panels.list(),
                panels.rejected(),
                session.integers(groups, false),
                geometry.sign(),
                limit(pivoting));
    }

    private float limit(Pivoting pivoting) {
        return geometry.form().pivots() ? (float) (1 / pivoting.threshold()) : Float.MAX_VALUE;
    }
}
