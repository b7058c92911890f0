package dev.fuselage.internal.element;

import dev.fuselage.NdArray;
import dev.fuselage.internal.array.ArrayHandle;
import dev.fuselage.internal.array.DeviceHandle;
import dev.fuselage.internal.array.Reads;
import dev.fuselage.internal.runtime.NoValuesException;
import java.util.List;

/** What an interpreter must know of the arrays in a function that is being traced. */
public final class TracedArrays {
  private TracedArrays() {}

  /** Whether the array depends on an argument of such a function, and so has no values. */
  public static boolean isTraced(NdArray array) {
    return ArrayHandle.of(array).isSymbolic();
  }

  /** Whether a failure came of asking for such an array's values. */
  public static boolean wasRead(Throwable failure) {
    return failure instanceof NoValuesException;
  }

  /** Evaluates the arrays together, unless one is traced or their device only explains plans. */
  public static void evaluateIfPossible(List<NdArray> arrays) {
    for (NdArray array : arrays) {
      if (isTraced(array) || ((DeviceHandle) array.device()).lazy()) {
        return;
      }
    }
    Reads.evaluate(arrays);
  }
}
