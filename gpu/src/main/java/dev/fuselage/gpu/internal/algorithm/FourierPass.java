package dev.fuselage.gpu.internal.algorithm;

import dev.fuselage.internal.fourier.Roots;
import dev.fuselage.internal.fourier.Step;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.plan.Access;
import dev.fuselage.internal.plan.Input;
import dev.fuselage.internal.plan.Lists;
import dev.fuselage.internal.plan.Producer;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.ScalarType;
import dev.fuselage.internal.scalar.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * One pass of Stockham's transform, with a butterfly for each work-item. It computes its twiddles,
 * which is quicker than gathering them from a table.
 *
 * @param blocks the product of the radices before it
 * @param run the points of a block that lie between those of one butterfly
 */
record FourierPass(int radix, long blocks, long run) {
  private static final int SOURCE = 0;
  private static final int TARGET = 2;

  /** The loop, given the two parts of the lines that it reads and of those that it writes. */
  Producer producer(List<Access> source, List<Access> target, int axis, Input scale) {
    Layout from = source.getFirst().layout();
    Layout to = target.getFirst().layout();
    long[] shape = split(from.shape(), axis, blocks, run);
    long read = from.stride(axis);
    long write = to.stride(axis);
    boolean isAligned = (from.strideBits() & (scale.type().byteSize() - 1)) == 0;
    List<Input> inputs =
        List.of(
            position(shape, split(from.strides(), axis, radix * run * read, read)),
            new Input.Scalar(ScalarType.I64, run * read),
            position(shape, split(to.strides(), axis, run * write, write)),
            new Input.Scalar(ScalarType.I64, blocks * run * write),
            position(shape, split(new long[from.rank()], axis, 1, 0)),
            new Input.Scalar(ScalarType.I64, blocks * radix),
            scale);
    return new Producer(
        Layout.dense(shape, 1),
        function(scale.type(), isAligned),
        inputs,
        Lists.concat(source, target));
  }

  /** It takes each side's first offset and step, its block, the twiddles' order, and a scale. */
  private ScalarFunction function(ScalarType type, boolean readsAligned) {
    // Masks that change nothing, but spare each access a test of its alignment.
    long writeMask = -type.byteSize();
    long readMask = readsAligned ? writeMask : -1;
    return ScalarFunction.of(
        Lists.concat(Collections.nCopies(6, ScalarType.I64), List.of(type)),
        (f, x) -> {
          Value always = f.constant(true);
          List<Value> arguments = new ArrayList<>();
          for (int part = 0; part < 2 * radix; part++) {
            Value offset = x.get(0).add(x.get(1).mul(part / 2)).and(readMask);
            arguments.add(f.load(always, SOURCE + part % 2, type, offset));
          }
          for (int k = 1; k < radix && blocks > 1; k++) {
            arguments.addAll(Roots.of(x.get(4).mul(k), x.get(5), type));
          }
          List<Value> results =
              f.inline(Step.butterfly(radix, blocks > 1).function(type, true), arguments);
          for (int part = 0; part < 2 * radix; part++) {
            Value offset = x.get(2).add(x.get(3).mul(part / 2)).and(writeMask);
            f.store(always, TARGET + part % 2, offset, results.get(part).mul(x.get(6)));
          }
          return List.of();
        });
  }

  private static Input position(long[] shape, long[] strides) {
    return new Input.Position(new Layout(shape, strides, 0));
  }

  /** With two entries in place of the axis's. */
  private static long[] split(long[] entries, int axis, long outer, long inner) {
    long[] longer = new long[entries.length + 1];
    System.arraycopy(entries, 0, longer, 0, axis);
    System.arraycopy(entries, axis, longer, axis + 1, entries.length - axis);
    longer[axis] = outer;
    longer[axis + 1] = inner;
    return longer;
  }
}
