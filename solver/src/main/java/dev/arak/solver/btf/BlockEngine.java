package dev.arak.solver.btf;

import dev.arak.kernels.bytes.Decoder;
import dev.arak.matrix.SparseMatrix;
import dev.arak.scheduler.IntList;
import dev.arak.solver.engine.Elimination;
import dev.arak.solver.engine.FactorEngine;
import dev.arak.solver.engine.Outline;
import dev.arak.solver.engine.Problem;
import dev.arak.solver.engine.Settings;
import dev.arak.solver.engine.SymbolicFactor;
import dev.arak.solver.symbolic.Permutations;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.DoubleConsumer;

/**
 * LU of a block triangular matrix, of which only the diagonal blocks are factorized. One engine takes the wide blocks,
 * and another each run of narrow ones between them.
 *
 * @param narrow must take a block triangular matrix as it is
 * @param wideBlocks picks the blocks for the wide engine
 */
public record BlockEngine(FactorEngine narrow, FactorEngine wide, BlockEngine.Choice wideBlocks)
        implements FactorEngine {
    /** Names blocks of an elimination by their numbers. */
    public interface Choice {
        BitSet of(Problem problem, Elimination order, Settings settings);
    }

    @Override
    public SymbolicFactor analyze(Problem problem, Elimination order, Settings settings) {
        BitSet isWide = wideBlocks.of(problem, order, settings);
        Outline planned = order.outline(order.tree().order());
        int[] firstBlocks = firstBlocks(problem.matrix(), planned, order.blockStarts(), isWide);
        Partition partition =
                new Partition(problem.matrix(), planned, Permutations.gather(order.blockStarts(), firstBlocks));
        List<BlockSymbolic.Member> members = new ArrayList<>();
        int[] rows = new int[problem.matrix().rows()];
        int[] columns = new int[rows.length];
        double before = 0;
        for (Submatrix part : partition.parts) {
            boolean inPanels = isWide.get(firstBlocks[members.size()]);
            Elimination own = partition.restrict(order, part);
            SymbolicFactor symbolic = (inPanels ? wide : narrow)
                    .analyze(
                            part.of(problem, inPanels),
                            own,
                            within(settings, before, own.tree().flops(), planned.flops()));
            before += own.tree().flops();
            members.add(new BlockSymbolic.Member(part, inPanels, symbolic));
            System.arraycopy(
                    Permutations.gather(part.equations(), symbolic.outline().rowOrder()),
                    0,
                    rows,
                    part.start(),
                    part.order());
            System.arraycopy(
                    Permutations.gather(part.unknowns(), symbolic.outline().columnOrder()),
                    0,
                    columns,
                    part.start(),
                    part.order());
        }
        return new BlockSymbolic(
                problem,
                new Outline(planned.ordering(), rows, columns, true, planned.nonzeros(), planned.flops()),
                partition,
                members,
                settings);
    }

    /** The first block of each part, and last the number of blocks. Wide blocks share a part unless they are coupled. */
    private static int[] firstBlocks(SparseMatrix a, Outline outline, int[] blockStarts, BitSet isWide) {
        int[] rowPosition = Permutations.inverse(outline.rowOrder());
        IntList firsts = new IntList();
        for (int block = 0, first = 0; block < blockStarts.length - 1; block++) {
            boolean begins = block == 0 || isWide.get(block) != isWide.get(block - 1);
            for (int at = blockStarts[block]; !begins && isWide.get(block) && at < blockStarts[block + 1]; at++) {
                int unknown = outline.columnOrder()[at];
                for (int entry = a.columnStart(unknown); entry < a.columnStart(unknown + 1); entry++) {
                    begins |= rowPosition[a.rowIndex(entry)] >= blockStarts[first]
                            && rowPosition[a.rowIndex(entry)] < blockStarts[block];
                }
            }
            if (begins) {
                first = block;
                firsts.add(block);
            }
        }
        firsts.add(blockStarts.length - 1);
        return firsts.toArray();
    }

    /** Settings that report a part's progress as its share of the whole. */
    private static Settings within(Settings settings, double before, double own, double whole) {
        DoubleConsumer listener = settings.options().progress();
        return settings.with(settings.options().toBuilder()
                .progress(share -> listener.accept(Math.min(1, (before + share * own) / whole))));
    }

    @Override
    public SymbolicFactor read(Problem problem, Outline outline, Settings settings, Decoder in) {
        Decoder.require(outline.permutesRows(), "its blocks are impossible");
        Partition partition = new Partition(problem.matrix(), outline, outline.readBlockStarts(problem.matrix(), in));
        List<BlockSymbolic.Member> members = new ArrayList<>();
        double before = 0;
        for (Submatrix part : partition.parts) {
            boolean inPanels = in.getBoolean();
            Outline own = Outline.read(part.order(), in);
            members.add(new BlockSymbolic.Member(
                    part,
                    inPanels,
                    (inPanels ? wide : narrow)
                            .read(
                                    part.of(problem, inPanels),
                                    own,
                                    within(settings, before, own.flops(), outline.flops()),
                                    in)));
            before += own.flops();
        }
        return new BlockSymbolic(problem, outline, partition, members, settings);
    }
}
