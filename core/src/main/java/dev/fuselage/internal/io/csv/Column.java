package dev.fuselage.internal.io.csv;

import dev.fuselage.internal.array.ArrayHandle;

/** One column of a table. */
public sealed interface Column {
  String name();

  /** A column of numbers. */
  record Numbers(String name, ArrayHandle values) implements Column {}

  /** A column that has no array, with the message for whoever asks for it. */
  record Unreadable(String name, String problem) implements Column {}
}
