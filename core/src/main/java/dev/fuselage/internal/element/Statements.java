package dev.fuselage.internal.element;

import dev.fuselage.NdArray;
import dev.fuselage.internal.array.PassingReads;
import dev.fuselage.internal.memory.Threshold;
import dev.fuselage.type.StructType;

/** What an interpreter knows of a statement, and Java code cannot tell the engine. */
public final class Statements {
  private static final long SMALL = Threshold.SMALL.value();

  private Statements() {}

  /** Whether what is written to this array is likely to be lazy, and is written in one step. */
  public static boolean gainsFromPassingReads(NdArray target) {
    return !(target.dtype() instanceof StructType) && target.size() > SMALL;
  }

  /** As {@link PassingReads#during}. */
  public static void withPassingReads(NdArray target, Runnable statement) {
    PassingReads.during(target, statement);
  }
}
