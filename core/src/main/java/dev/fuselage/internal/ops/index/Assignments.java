package dev.fuselage.internal.ops.index;

import dev.fuselage.Index;
import dev.fuselage.NdArray;
import dev.fuselage.internal.array.ArrayHandle;
import dev.fuselage.internal.array.ShortPath;
import dev.fuselage.internal.array.Words;
import dev.fuselage.internal.array.Writes;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.ufunc.Arguments;
import dev.fuselage.internal.ufunc.Builtin;
import dev.fuselage.internal.ufunc.Casts;
import dev.fuselage.internal.ufunc.ElementFunction;
import dev.fuselage.internal.ufunc.Elementwise;
import dev.fuselage.internal.ufunc.Literal;
import dev.fuselage.internal.ufunc.Overload;
import dev.fuselage.type.Casting;
import dev.fuselage.type.DType;
import dev.fuselage.type.StructType;
import java.util.List;

/** Writes to a whole array or view, with NumPy's casting and broadcasting. */
public final class Assignments {
  private Assignments() {}

  /** {@code target[...] = values}. */
  public static void assign(NdArray target, Object values) {
    Layout layout = ArrayHandle.of(target).layout();
    if (Words.isWide(target.dtype())) {
      assignRows(target, conform(values, target.dtype(), layout.shape()));
    } else if (layout.size() == 1
        && target.dtype().isScalar()
        && Literal.of(values) instanceof Literal number) {
      Writes.set(target, layout.offset(), number.bits(target.dtype()));
    } else if (!storeAtOnce(target, values)) {
      Writes.assign(target, conform(values, target.dtype(), layout.shape()));
    }
  }

  /**
   * Writes numbers that need no evaluation, casting them on the way, and tells whether it could.
   */
  private static boolean storeAtOnce(NdArray target, Object values) {
    NdArray array =
        Literal.of(values) instanceof Literal number
            ? number.as(target.dtype())
            : values instanceof NdArray given ? given : null;
    return array != null
        && !(array.dtype() instanceof StructType || target.dtype() instanceof StructType)
        && ShortPath.store(target, Casts.function(array.dtype(), target.dtype()), List.of(array));
  }

  private static void assignRows(NdArray target, NdArray values) {
    Words words = Words.of(target.dtype());
    if (words.hasPadding()) {
      Writes.update(
          words.view(target), present -> words.withPaddingOf(present, words.view(values)));
    } else {
      Writes.assign(words.view(target), words.view(values));
    }
  }

  /** {@code function(operands, out=target)}. The target may be among the operands. */
  public static void applyInto(NdArray target, ElementFunction function, Object... operands) {
    if (function instanceof Builtin builtin
        && ArrayHandle.of(target).isWritable()
        && builtin.plainOverload(operands) instanceof Overload plain
        && plain.result() == target.dtype()
        && ShortPath.store(target, plain.function(), plain.arraysOf(operands))) {
      return;
    }
    Writes.update(
        target,
        present -> {
          Object[] current = new Object[operands.length];
          for (int i = 0; i < current.length; i++) {
            current[i] = operands[i] == target ? present : operands[i];
          }
          return narrow(Elementwise.apply(function, current), target.dtype(), function);
        });
  }

  /** The result of an in-place operator in the dtype of its target, if NumPy's rule allows that. */
  public static NdArray narrow(NdArray result, DType dtype, ElementFunction function) {
    if (!result.dtype().equals(dtype)) {
      Casts.require(result.dtype(), dtype, Casting.SAME_KIND, "the result of " + function.name());
    }
    return Casts.to(result, dtype);
  }

  /**
   * What may be assigned to elements of this dtype and shape; extra leading axes of 1 are dropped.
   */
  public static NdArray conform(Object values, DType dtype, long[] shape) {
    NdArray array = Arguments.array(values, dtype);
    while (array.ndim() > shape.length && array.shape(0) == 1) {
      array = array.slice(Index.at(0));
    }
    return Views.broadcastTo(array, shape);
  }
}
