package dev.arak.sequences;

import static dev.arak.sequences.Fault.require;
import static dev.arak.sequences.Fault.requireWithin;

import dev.arak.Analysis;
import dev.arak.Arak;
import dev.arak.Engine;
import dev.arak.Factorization;
import dev.arak.Options;
import dev.arak.Precision;
import dev.arak.matrix.DenseMatrix;
import dev.arak.matrix.SparseMatrix;
import dev.arak.sequences.Changes.Changed;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;

/** Plays one seed: a pattern, a few sets of values, one analysis, and random calls. It goes on after a fault. */
final class Sequence {
    private static final int STEPS = 12;
    private static final int SINGULAR_TRIES = 10;

    /** What can happen between questions. */
    enum Step {
        FACTORIZE,
        REFACTORIZE,
        TRY_SINGULAR_VALUES,
        CHANGE,
        RELOAD_FACTOR,
        RELOAD_ANALYSIS,
        WITH_PIVOT_THRESHOLD,
        CLOSE,
        READ_BESIDE_REFACTORIZE,
        FACTORIZE_TOGETHER,
        GIVE_PERMUTATION_BACK,
        SCHUR_COMPLEMENT
    }

    private final long seed;
    private final Findings findings;
    private final Dice dice;
    private final Pattern pattern;
    private final List<Values> sets;

    /** Random values, whose scaling and pivots suit none of the sets. */
    private final Values unrelated;

    private final Setup setup;
    private final List<String> log = new ArrayList<>();

    private SparseMatrix analyzed;

    /** The analysis in use, and all that have been. */
    private Plan plan;

    private final List<Plan> plans = new ArrayList<>();

    /** The open factorization, or null. */
    private Factorization factorization;

    /** The values that it holds, or null if it has no factor. */
    private Values values;

    /** The changes that have been made to those values. */
    private final List<Changed> changes = new ArrayList<>();

    Sequence(long seed, Findings findings) {
        this.seed = seed;
        this.findings = findings;
        dice = new Dice(seed);
        pattern = new Pattern(dice);
        sets = Values.draw(pattern, dice);
        unrelated = Values.draw("G", pattern, Family.GAUSSIAN::equals, dice);
        setup = Setup.draw(pattern.order, dice);
        log.add(pattern.toString());
        sets.forEach(set -> log.add(set.toString()));
        log.add(unrelated.toString());
        log.add(setup.toString());
    }

    void play() {
        attempt("ANALYZE", this::analyze);
        for (int count = 0; count < STEPS && plan != null; count++) {
            Step step = nextStep();
            attempt(step.name(), () -> take(step));
            for (int questions = dice.below(5); questions > 0; questions--) {
                ask(dice.oneOf(Query.values()));
            }
        }
        attempt("ANALYSIS", () -> plans.forEach(Plan::requireUnchanged));
        drop();
    }

    private void attempt(String call, Runnable work) {
        log.add(call);
        try {
            work.run();
        } catch (Fault fault) {
            findings.add(call + ": " + fault.kind, seed, log, fault.getMessage());
        } catch (RuntimeException unexpected) {
            findings.add(
                    call + ": throws " + unexpected.getClass().getSimpleName(),
                    seed,
                    log,
                    unexpected + " at "
                            + Arrays.stream(unexpected.getStackTrace()).limit(4).toList());
            drop();
        }
        // A call that tries to repair its factor may find the matrix singular, and is then left with none.
        if (values != null && Outcome.of(factorization::factorBytes).isRefused()) {
            if (contract(values).isSound()) {
                findings.add(call + ": loses the factor of a sound matrix", seed, log, values.toString());
            }
            drop();
        }
    }

    /** Adds to the record of the present call. */
    private void note(Object detail) {
        log.set(log.size() - 1, log.get(log.size() - 1) + " " + detail);
    }

    private void noteRefusal(Outcome<?> outcome) {
        if (outcome.isRefused()) {
            note("-> " + outcome.refusal().getClass().getSimpleName());
        }
    }

    private Step nextStep() {
        if (factorization == null) {
            return Step.FACTORIZE;
        }
        if (values == null || dice.chance(0.45)) {
            return dice.oneOf(Step.FACTORIZE, Step.REFACTORIZE, Step.REFACTORIZE);
        }
        return dice.chance(0.2) ? dice.oneOf(Step.RELOAD_FACTOR, Step.TRY_SINGULAR_VALUES) : dice.oneOf(Step.values());
    }

    private void take(Step step) {
        switch (step) {
            case FACTORIZE -> factorize(dice.among(sets));
            case REFACTORIZE -> refactorize(dice.among(sets));
            case TRY_SINGULAR_VALUES -> trySingularValues();
            case CHANGE -> change();
            case RELOAD_FACTOR -> reloadFactor();
            case RELOAD_ANALYSIS -> reloadAnalysis();
            case WITH_PIVOT_THRESHOLD -> withPivotThreshold();
            case CLOSE -> close();
            case READ_BESIDE_REFACTORIZE -> readBesideRefactorize();
            case FACTORIZE_TOGETHER -> factorizeTogether();
            case GIVE_PERMUTATION_BACK -> givePermutationBack();
            case SCHUR_COMPLEMENT -> schurComplement();
        }
        findings.saw(step);
    }

    private Contract contract(Values of) {
        boolean open = values != null;
        return new Contract(
                of,
                setup.options(),
                open && factorization.isApproximate(),
                open && factorization.perturbedPivots() > 0);
    }

    private void ask(Query query) {
        if (values != null) {
            attempt(query.name(), () -> ask(query, query.draw(values, dice)));
        }
    }

    private <T> void ask(Query query, Question<T> question) {
        note(question.arguments());
        Outcome<T> outcome = question.ask(factorization);
        noteRefusal(outcome);
        question.judge().accept(contract(values), outcome);
        findings.saw(outcome.isRefused() ? outcome.refusal().getClass() : query);
    }

    private void analyze() {
        if (dice.chance(0.8)) {
            Values typical = dice.chance(0.7) ? dice.among(sets) : unrelated;
            note(typical.name);
            analyzed = typical.matrix;
        } else {
            double[] placeholders = new double[pattern.layout.entries()];
            Arrays.fill(placeholders, dice.below(2));
            note("placeholders of " + placeholders[0]);
            analyzed = pattern.layout.matrix(placeholders);
        }
        Supplier<Analysis> fresh = () -> Arak.analyze(analyzed, setup.options());
        use(new Plan(fresh.get(), fresh));
        findings.saw(plan.analysis.engine());
        findings.saw(pattern.shape);
        findings.saw(setup.options().precision());
    }

    private void use(Plan next) {
        plan = next;
        plans.add(next);
    }

    private void factorize(Values next) {
        note(next.name);
        drop();
        Outcome<Factorization> outcome = Outcome.of(() -> plan.analysis.factorize(next.matrix));
        noteRefusal(outcome);
        if (!outcome.isRefused()) {
            factorization = outcome.answer();

            values = next;
        }
        judgeFactor(next, outcome);
        plan.requireNoHistory(next, outcome);
    }

    private void judgeFactor(Values of, Outcome<?> outcome) {
        outcome.requireAnswerUnless(!contract(of).isSound());
        findings.saw(outcome.isRefused() ? outcome.refusal().getClass() : of.recipe.family());
    }

    private void refactorize(Values next) {
        note(next.name);
        Outcome<Values> outcome = Outcome.of(() -> {
            next.refactorize(factorization, dice.oneOf(false, true));
            return next;
        });
        noteRefusal(outcome);
        values = outcome.answer();
        requireChangesExpired();
        if (outcome.isRefused()) {
            requireNoFactor(factorization, "the last values had no factor");
        }
        judgeFactor(next, outcome);
    }

    /**
     * Nearly all singular matrices are refused at once. So many are tried, some on the heels of values whose pivots do not
     * suit them, and one that gets a factor is asked everything.
     */
    private void trySingularValues() {
        for (int count = 0; count < SINGULAR_TRIES; count++) {
            Values next = Values.draw("Z", pattern, Family::sumsToZero, dice);
            if (next.reference.isSingular()) {
                log.add(next.toString());
                if (dice.chance(0.6)) {
                    attempt(Step.FACTORIZE.name(), () -> factorize(unrelated));
                }
                if (factorization != null && dice.chance(0.5)) {
                    attempt(Step.REFACTORIZE.name(), () -> refactorize(next));
                } else {
                    attempt(Step.FACTORIZE.name(), () -> factorize(next));
                }
                if (values != null) {
                    dice.shuffled(List.of(Query.values())).forEach(this::ask);
                    return;
                }
            }
        }
    }

    private void requireChangesExpired() {
        List<Changed> expired = List.copyOf(changes);
        changes.clear();
        for (Changed changed : expired) {
            Outcome.of(() -> changed.factorization().solve(anySide()))
                    .requireRefusal(IllegalStateException.class, "the change has expired");
        }
    }

    /** The matrix outlives its factor, and a complex one may refuse real arrays first. */
    private void requireNoFactor(Factorization empty, String reason) {
        Query query = dice.oneOf(Query.values());
        if (query != Query.MATRIX && !(pattern.complex && query.takesArrays())) {
            note("then " + query);
            query.draw(dice.among(sets), dice).ask(empty).requireRefusal(IllegalStateException.class, reason);
        }
    }

    private DenseMatrix anySide() {
        return Solves.noise(pattern.order, 1, false, dice).rounded();
    }

    /** Stacks changes, and solves with any of them: each still stands for its own matrix. */
    private void change() {
        Contract contract = contract(values);
        for (int count = dice.between(1, 2); count > 0; count--) {
            (changes.isEmpty()
                            ? Changes.first(contract, factorization, dice)
                            : Changes.stack(contract, dice.among(changes), dice))
                    .ifPresent(changes::add);
            if (changes.isEmpty() || Outcome.of(factorization::factorBytes).isRefused()) {
                return;
            }
            note("and solve");
            Changes.solve(contract(values), dice.among(changes), dice);
        }
    }

    /** Goes on with the loaded factor, and half of the time with its analysis too. */
    private void reloadFactor() {
        Stored stored = new Stored(factorization::save, setup);
        Factorization loaded = stored.factorization();
        try (Factorization saved = factorization) {
            factorization = loaded;
            changes.clear();

            if (dice.chance(0.5)) {
                note("with its analysis");
                use(new Plan(loaded.analysis(), () -> stored.factorization().analysis()));
            }
            Plan.requireSame(saved, loaded, "another factor comes back");
        }
    }

    private void reloadAnalysis() {
        Stored stored = new Stored(plan.analysis::save, setup);
        List<Object> saved = Plan.outline(plan.analysis);
        use(new Plan(stored.analysis(), stored::analysis));
        List<Object> loaded = Plan.outline(plan.analysis);
        require(loaded.equals(saved), "another analysis comes back", loaded + ", not " + saved);
    }

    private void withPivotThreshold() {
        double threshold = dice.oneOf(0.01, 0.1, 0.5, 1.0);
        note(threshold);
        use(plan.withPivotThreshold(threshold));
    }

    private void close() {
        Factorization closed = factorization;
        closed.close();
        try {
            requireChangesExpired();
            requireNoFactor(closed, "the factorization is closed");
        } finally {
            drop();
        }
    }

    private void drop() {
        if (factorization != null) {
            factorization.close();
        }
        factorization = null;
        values = null;
        changes.clear();
    }

    private void readBesideRefactorize() {
        List<Values> partners = sets.stream()
                .filter(other -> !other.equals(values) && other.recipe.complex() == values.recipe.complex())
                .filter(other -> contract(other).isSound() && contract(values).isSound())
                .toList();
        if (!partners.isEmpty()) {
            Values other = dice.among(partners);
            note(other.name + " and " + values.name);
            changes.clear();
            // The last two may factorize again, and so read the values for longest.
            for (Query query : List.of(
                    dice.among(
                            Arrays.stream(Query.values()).filter(Query::canRace).toList()),
                    dice.oneOf(Query.INVERSE_DIAGONAL, Query.INVERSE_ON_PATTERN, Query.INVERSE_AT),
                    Query.FACTORS)) {
                if (values != null) {
                    attempt(query + " beside REFACTORIZE", () -> race(query.draw(values, dice), other));
                }
            }
        }
    }

    private <T> void race(Question<T> question, Values other) {
        note(question.arguments());
        Contract first = atWorst(values);
        Contract second = atWorst(other);
        Outcome<List<Outcome<T>>> race = Outcome.of(() -> Race.beside(factorization, other, values, question));
        if (race.isRefused()) {
            drop();
            throw new Fault("the refactorization is refused", race.refusal());
        }
        race.answer().forEach(outcome -> Race.judge(question, outcome, first, second));
        findings.saw(Race.class);
    }

    /** Which factor a reader met cannot be known, so it counts as the roughest that the options allow. */
    private Contract atWorst(Values of) {
        Options options = setup.options();
        return new Contract(of, options, options.precision() == Precision.MIXED, options.staticPivoting());
    }

    private void factorizeTogether() {
        List<Outcome<Factorization>> outcomes = Race.together(sets.stream()
                .<Supplier<Outcome<Factorization>>>map(
                        set -> () -> Outcome.of(() -> plan.analysis.factorize(set.matrix)))
                .toList());
        for (int k = 0; k < sets.size(); k++) {
            note(sets.get(k).name);
            try (Factorization made = outcomes.get(k).answer()) {
                judgeFactor(sets.get(k), outcomes.get(k));
                plan.requireNoHistory(
                        sets.get(k), new Outcome<>(made, outcomes.get(k).refusal()));
            }
        }
    }

    /** Panels store up to as many zeros as nonzeros, and the order inside them may turn those into fill. */
    private void givePermutationBack() {
        Analysis first = Arak.analyze(analyzed, setup.options());
        Options given =
                setup.options().toBuilder().permutation(first.permutation()).build();
        requireWithin(
                (double) Arak.analyze(analyzed, given).factorNonzeros(),
                (first.engine() == Engine.COLUMN ? 1 : 2) * (double) first.factorNonzeros(),
                "more fill");
    }

    private void schurComplement() {
        if (pattern.order > 1) {
            Options options = Options.builder()
                    .cpuOnly()
                    .threads(setup.options().threads())
                    .build();
            Values of = dice.among(sets);
            note(of.name);
            Schur.judge(new Contract(of, options, false, false), dice);
        }
    }
}
