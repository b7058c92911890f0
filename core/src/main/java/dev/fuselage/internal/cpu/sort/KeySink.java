package dev.fuselage.internal.cpu.sort;

/** A place for keys, of which threads may write different parts at once. */
@FunctionalInterface
interface KeySink {
  /** Stores the first {@code count} keys from {@code position} on. It may spoil {@code keys}. */
  void write(long position, long[] keys, int count);

  /** The part that begins at {@code start}. */
  default KeySink from(long start) {
    return (position, keys, count) -> write(start + position, keys, count);
  }
}
