package dev.arak.ordering.support;

import java.util.Arrays;

/** A priority queue of vertices with small keys ≥ 0. The least key comes first, and among equals the latest. */
public final class BucketQueue {
    public static final int NONE = -1;

    private int[] first = WorkArrays.NO_INTS;
    private int[] next = WorkArrays.NO_INTS;
    /** The vertex before this one in its bucket, or the complement of the key for the first. */
    private int[] previous = WorkArrays.NO_INTS;

    private int leastKey;
    private int greatestKey = -1;

    /** Empties the queue, and makes room for vertices and keys below the bounds. */
    public void reset(int vertexBound, int keyBound) {
        next = WorkArrays.atLeast(next, vertexBound);
        previous = WorkArrays.atLeast(previous, vertexBound);
        if (first.length < keyBound) {
            first = WorkArrays.atLeast(first, keyBound);
            Arrays.fill(first, NONE);
        } else if (leastKey <= greatestKey) {
            Arrays.fill(first, leastKey, greatestKey + 1, NONE);
        }
        leastKey = keyBound;
        greatestKey = -1;
    }

    /** Adds a vertex that is not in the queue. */
    public void add(int v, int key) {
        int follower = first[key];
        next[v] = follower;
        previous[v] = ~key;
        if (follower != NONE) {
            previous[follower] = v;
        }
        first[key] = v;
        leastKey = Math.min(leastKey, key);
        greatestKey = Math.max(greatestKey, key);
    }

    /** Removes a vertex that is in the queue. */
    public void remove(int v) {
        int before = previous[v];
        int after = next[v];
        if (after != NONE) {
            previous[after] = before;
        }
        if (before < 0) {
            first[~before] = after;
        } else {
            next[before] = after;
        }
    }

    /** Removes and returns a vertex of least key, or {@link #NONE}. */
    public int poll() {
        for (; leastKey <= greatestKey; leastKey++) {
            int v = first[leastKey];
            if (v != NONE) {
                remove(v);
                return v;
            }
        }
        return NONE;
    }
}
