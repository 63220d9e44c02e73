package dev.arak.sequences;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.IntStream;

/** All the chance in one sequence. */
final class Dice {
    private final Random random;

    /** The seed is mixed first, since the first draws of neighbouring seeds would be alike. */
    Dice(long seed) {
        random = new Random(new SplittableRandom(seed).nextLong());
    }

    long seed() {
        return random.nextLong();
    }

    boolean chance(double probability) {
        return random.nextDouble() < probability;
    }

    int below(int bound) {
        return random.nextInt(bound);
    }

    /** With both ends included. */
    int between(int least, int most) {
        return random.nextInt(least, most + 1);
    }

    double uniform(double from, double to) {
        return random.nextDouble(from, to);
    }

    Wide gaussian(boolean complex) {
        return Wide.of(random.nextGaussian(), complex ? random.nextGaussian() : 0);
    }

    <T> T among(List<T> choices) {
        return choices.get(below(choices.size()));
    }

    @SafeVarargs
    final <T> T oneOf(T... choices) {
        return choices[below(choices.length)];
    }

    <T> List<T> shuffled(List<T> items) {
        List<T> copy = new ArrayList<>(items);
        Collections.shuffle(copy, random);
        return copy;
    }

    int[] permutation(int n) {
        return shuffled(IntStream.range(0, n).boxed().toList()).stream()
                .mapToInt(Integer::intValue)
                .toArray();
    }
}
