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
import dev.fuselage.internal.memory.Threshold;
import dev.fuselage.internal.scalar.ScalarFunction;
import java.lang.ref.Reference;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Applies one function to a few elements: a single row, with no tiling and no threads. */
final class TinyMap {
  static final int LIMIT = Threshold.TINY.intValue();

  /**
   * In front of the cache of pipelines, whose bookkeeping takes longer than a tiny loop. Races are
   * harmless.
   */
  private static final @Nullable Recent[] RECENT = new Recent[256];

  private record Recent(ScalarFunction function, BitSet uniform, Pipeline pipeline) {}

  private TinyMap() {}

  static void run(ScalarFunction function, Region[] inputs, Region output, Tier tier) {
    int count = (int) output.layout().size();
    if (count == 0) {
      return;
    }
    BitSet uniform = new BitSet();
    for (int i = 0; i < inputs.length; i++) {
      uniform.set(i, count > 1 && isOneValue(inputs[i].layout()));
    }
    Frame frame = pipelineOf(function, uniform).newFrame(count, tier);
    for (int i = 0; i < inputs.length; i++) {
      bind(frame, i, inputs[i], uniform.get(i));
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

  private static Pipeline pipelineOf(ScalarFunction function, BitSet uniform) {
    int slot = (31 * function.hashCode() + uniform.hashCode()) & (RECENT.length - 1);
    Recent recent = RECENT[slot];
    if (recent == null || recent.function() != function || !recent.uniform().equals(uniform)) {
      List<Mode> modes = new ArrayList<>();
      while (modes.size() < function.parameters().size()) {
        modes.add(uniform.get(modes.size()) ? Mode.UNIFORM : Mode.STREAM);
      }
      recent = new Recent(function, uniform, Pipeline.of(function, modes));
      RECENT[slot] = recent;
    }
    return recent.pipeline();
  }

  private static void bind(Frame frame, int register, Region input, boolean uniform) {
    Layout layout = input.layout();
    int size = input.type().byteSize();
    Object array = input.array();
    if (uniform && array == null) {
      frame.bindBits(register, input.type(), input.buffer().get(input.type(), layout.offset()));
    } else if (array != null && (uniform || layout.isDense(size))) {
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
