package dev.fuselage.internal.array;

import dev.fuselage.NdArray;
import dev.fuselage.internal.storage.Storage;

/**
 * Marks a statement such as {@code a[1:] = 2 * b[:-1] + c}, whose lazy arrays all die with it. The
 * arrays that it reads then need not keep their versions, so a later write to them copies nothing.
 * Java code cannot promise that, but an interpreter can.
 */
public final class PassingReads {
  private static final ScopedValue<Storage> TARGET = ScopedValue.newInstance();

  /** Until there has been such a statement, no read need look for a scoped value. */
  private static volatile boolean hasBegun;

  private PassingReads() {}

  /**
   * Runs a statement that builds lazy arrays, ends with its only write, and keeps none of them.
   *
   * @param target an array of the storage that it writes
   */
  public static void during(NdArray target, Runnable statement) {
    if (Tracing.isActive()) {
      statement.run();
      return;
    }
    if (!hasBegun) {
      hasBegun = true;
    }
    ScopedValue.where(TARGET, ArrayHandle.of(target).storage()).run(statement);
  }

  /**
   * Whether a read of this storage ends with the statement. The target's old version is kept, which
   * lets a stencil go to a fresh buffer in one pass, and so is one that another wrap could change.
   */
  static boolean passes(Storage storage) {
    return hasBegun && TARGET.isBound() && TARGET.get() != storage && !storage.isForeign();
  }
}
