package dev.fuselage.cli;

import java.util.Locale;

/** What a benchmark measured. The median is of the later half of the runs. */
record Timing(double firstMillis, double medianMillis, int runs, boolean steady) {
  String toJson() {
    return String.format(
        Locale.ROOT,
        "{\"first_ms\": %.6f, \"median_ms\": %.6f, \"runs\": %d}",
        firstMillis,
        medianMillis,
        runs);
  }

  String toText() {
    return String.format(
        Locale.ROOT,
        "median %.3f ms, first call %.3f ms, %d runs%s",
        medianMillis,
        firstMillis,
        runs,
        steady ? "" : " (stopped before the time was steady)");
  }
}
