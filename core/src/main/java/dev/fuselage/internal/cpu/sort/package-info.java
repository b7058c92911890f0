/**
 * Sorting on the CPU.
 *
 * <p>Every element becomes a {@code long} key of the same order, and an argsort packs the position
 * into the key, so that one sort of longs serves all types. It is plain scalar Java with few
 * unpredictable branches: {@code DistributionSort} cuts a long row into buckets that fit in cache,
 * and {@code RadixSorter} sorts each of those. Many tiny rows go through a {@code Network}
 * together. A selection is the same sort, but for the buckets and bins that hold none of its {@code
 * Ranks}.
 */
@NullMarked
package dev.fuselage.internal.cpu.sort;

import org.jspecify.annotations.NullMarked;
