package dev.fuselage.internal.cpu.run;

import dev.fuselage.internal.memory.JavaArrays;
import dev.fuselage.internal.memory.LoopOperands;
import dev.fuselage.internal.memory.Pool;
import dev.fuselage.internal.scalar.ScalarType;
import java.util.Arrays;
import java.util.List;

/** Scratch memory for one loop, which the last loop has usually left in cache. */
final class Workspace implements AutoCloseable {
  private static final Pool<Workspace> IDLE = new Pool<>();
  private static final int TYPES = ScalarType.values().length;

  private static final int SHORTEST = 4096;

  /** Runs start at a multiple of this, so that no vector is shared by two of them. */
  private static final int ALIGNMENT = 16;

  /** A workspace that has grown past this many bytes is left to the collector. */
  private static final long MOST_KEPT = 4 << 20;

  private final Object[] arrays = new Object[TYPES];
  private final int[] lengths = new int[TYPES];
  private final int[] used = new int[TYPES];
  private long byteSize;

  private Workspace() {}

  static Workspace borrow() {
    Workspace idle = IDLE.take();
    return idle != null ? idle : new Workspace();
  }

  /**
   * Sets aside elements that hold anything, and gives their start in what {@link #array} now is.
   */
  int reserve(ScalarType type, int count) {
    int kind = type.carrier().ordinal();
    int room = (count + ALIGNMENT - 1) & -ALIGNMENT;
    if (used[kind] + room > lengths[kind] || lengths[kind] == 0) {
      grow(type, Math.max(used[kind] + room, Math.max(2 * lengths[kind], SHORTEST)));
    }
    used[kind] += room;
    return used[kind] - room;
  }

  /** Gives operands from {@code first} so many elements each, of these types. */
  void reserve(LoopOperands operands, int first, List<ScalarType> types, int count) {
    for (int i = 0; i < types.size(); i++) {
      int start = reserve(types.get(i), count);
      operands.set(first + i, array(types.get(i)), start);
    }
  }

  Object array(ScalarType type) {
    return arrays[type.carrier().ordinal()];
  }

  @Override
  public void close() {
    Arrays.fill(used, 0);
    if (byteSize <= MOST_KEPT) {
      IDLE.giveBack(this);
    }
  }

  /** Those who reserved parts of the old array go on using that. */
  private void grow(ScalarType type, int length) {
    int kind = type.carrier().ordinal();
    arrays[kind] = JavaArrays.allocate(type, length);
    byteSize += (long) (length - lengths[kind]) * type.byteSize();
    lengths[kind] = length;
    used[kind] = 0;
  }
}
