package dev.arak.sequences;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.fail;

import dev.arak.Engine;
import dev.arak.InaccurateSolutionException;
import dev.arak.Precision;
import dev.arak.SingularMatrixException;
import org.junit.jupiter.api.Test;

/**
 * Plays random sequences of public calls on one analysis, and holds each result to the {@link Contract} by a dense
 * {@link Reference} in extended precision.
 *
 * <p>{@code -Darak.sequences=COUNT} plays more of them, and {@code -Darak.sequences.seed=N} one alone. A seed replays all
 * but the interleaving of threads.
 */
class SequenceTest {
    private static final int SHORT_RUN = 250;

    @Test
    void eachResultIsRightOrRightlyRefused() {
        Long only = Long.getLong("arak.sequences.seed");
        int count = only != null ? 1 : Integer.getInteger("arak.sequences", SHORT_RUN);
        Findings findings = new Findings();
        for (int k = 0; k < count; k++) {
            new Sequence(only != null ? only : k, findings).play();
        }

        if (findings.hasFaults()) {
            fail(findings.report(count));
        }
        if (count >= SHORT_RUN) {
            assertThat(findings.seen())
                    .contains((Object[]) Sequence.Step.values())
                    .contains((Object[]) Query.values())
                    .contains((Object[]) Pattern.Shape.values())
                    .contains((Object[]) Family.values())
                    .contains((Object[]) Precision.values())
                    .contains(Engine.COLUMN, Engine.SUPERNODAL, Race.class)
                    .contains(
                            SingularMatrixException.class,
                            InaccurateSolutionException.class,
                            IllegalStateException.class);
        }
    }
}
