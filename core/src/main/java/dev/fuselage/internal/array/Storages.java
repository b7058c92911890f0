package dev.fuselage.internal.array;

import dev.fuselage.internal.storage.Storage;

/** Shows an array's storage to those who read and write its memory themselves. */
public final class Storages {
  private Storages() {}

  /** The storage that the array and its views share. A selection is counted first. */
  public static Storage of(ArrayHandle array) {
    return array.storage();
  }

  /** Whether it is a 0-d constant that has no storage, until {@link #of} is asked for one. */
  public static boolean isNumber(ArrayHandle array) {
    return array.isNumber();
  }
}
