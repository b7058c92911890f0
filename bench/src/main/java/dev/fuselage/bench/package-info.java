/** Benchmarks, which {@code bench/run} runs. Each class times one job done in several ways. */
@NullMarked
package dev.fuselage.bench;

import org.jspecify.annotations.NullMarked;
