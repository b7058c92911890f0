package dev.fuselage.internal.ops.index;

import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.internal.array.ArrayHandle;
import dev.fuselage.internal.array.Forms;
import dev.fuselage.internal.ufunc.Arguments;
import dev.fuselage.internal.ufunc.Requirement;
import dev.fuselage.type.DType;
import java.util.Arrays;

/**
 * Writes through a mask whose count is not known. Each candidate takes a value, or keeps its own.
 */
final class TracedMasks {
  private static final Requirement AS_MANY =
      new Requirement("a mask must pick as many elements as there are values to assign");

  private TracedMasks() {}

  static void set(ArrayHandle target, Subscript.Candidates candidates, Object values) {
    NdArray all = target.view(candidates.layout());
    NdArray mask = candidates.mask();
    int laterAxes = all.ndim() - candidates.axis() - mask.ndim();
    NdArray given = Arguments.array(values, target.dtype());
    int picked = given.ndim() - laterAxes - 1;
    NdArray spread =
        Assignments.conform(
            picked < 0 ? given : spreadOver(mask, given, picked), target.dtype(), all.shape());
    long[] alongOwnAxes = Arrays.copyOf(mask.shape(), mask.ndim() + laterAxes);
    Arrays.fill(alongOwnAxes, mask.ndim(), alongOwnAxes.length, 1);
    all.assign(Nd.where(mask.reshape(alongOwnAxes), spread, all));
  }

  /** Gives the values the mask's axes in place of this one. */
  private static NdArray spreadOver(NdArray mask, NdArray values, int axis) {
    long count = values.shape(axis);
    if (count == 1) {
      return values.take(Forms.constant(DType.INT64, 0, mask.shape()), axis);
    }
    NdArray turns = mask.cumsum().sub(1).clip(0, count - 1).reshape(mask.shape());
    return values.take(AS_MANY.guard(turns, mask.sum().equal(count)), axis);
  }
}
