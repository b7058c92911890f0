package dev.fuselage.internal.cpu;

import static java.util.Objects.requireNonNull;

import dev.fuselage.internal.cpu.code.Frame;
import dev.fuselage.internal.cpu.code.Mode;
import dev.fuselage.internal.cpu.code.Pipeline;
import dev.fuselage.internal.cpu.code.Tier;
import dev.fuselage.internal.memory.Buffer;
import dev.fuselage.internal.memory.Copies;
import dev.fuselage.internal.memory.JavaArrays;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.memory.Region;
import dev.fuselage.internal.scalar.ScalarFunction;
import java.lang.ref.Reference;
import java.util.Arrays;

/** Applies one function to a few elements: a single row, with no tiling and no threads. */
final class TinyMap {
  static final int LIMIT = 1024;

  private TinyMap() {}

  static void run(ScalarFunction function, Region[] inputs, Region output, Tier tier) {
    int count = (int) output.layout().size();
    if (count == 0) {
      return;
    }
    Mode[] modes = new Mode[inputs.length];
    for (int i = 0; i < modes.length; i++) {
      modes[i] = count > 1 && isOneValue(inputs[i].layout()) ? Mode.UNIFORM : Mode.STREAM;
    }
    Frame frame = Pipeline.of(function, Arrays.asList(modes)).newFrame(count, tier);
    for (int i = 0; i < modes.length; i++) {
      bind(
          frame,
          i,
          modes[i] == Mode.UNIFORM
              ? inputs[i].with(Layout.SCALAR.shifted(inputs[i].layout().offset()))
              : inputs[i]);
    }
    frame.bind(inputs.length, requireNonNull(output.buffer().array()), 0);
    frame.run(count);
    Reference.reachabilityFence(inputs);
  }

  private static boolean isOneValue(Layout layout) {
    for (int axis = 0; axis < layout.rank(); axis++) {
      if (layout.stride(axis) != 0 && layout.extent(axis) > 1) {
        return false;
      }
    }
    return true;
  }

  private static void bind(Frame frame, int register, Region input) {
    Layout layout = input.layout();
    int size = input.type().byteSize();
    Object array = input.array();
    if (array != null && layout.isDense(size)) {
      frame.bind(register, array, (int) (layout.offset() / size));
    } else {
      Object dense = JavaArrays.allocate(input.type(), (int) layout.size());
      Copies.copy(
          input,
          new Region(Buffer.ofArray(dense), input.type(), Layout.dense(layout.shape(), size)));
      frame.bind(register, dense, 0);
    }
  }
}
