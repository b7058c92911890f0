package dev.fuselage.internal.cpu;

import dev.fuselage.internal.cpu.code.Frame;
import dev.fuselage.internal.cpu.code.Mode;
import dev.fuselage.internal.cpu.code.Pipeline;
import dev.fuselage.internal.cpu.code.Tier;
import dev.fuselage.internal.cpu.tile.Tiling;
import dev.fuselage.internal.cpu.tile.Walker;
import dev.fuselage.internal.memory.Region;
import dev.fuselage.internal.plan.Access;
import dev.fuselage.internal.plan.Input;
import dev.fuselage.internal.plan.Producer;
import dev.fuselage.internal.runtime.Binding;
import dev.fuselage.internal.scalar.FunctionBuilder;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What every loop does with its producer. */
final class Producers {
  private Producers() {}

  /** The producer's inputs, then the outputs. */
  static List<Input> operands(Producer producer, List<? extends Input> outputs) {
    List<Input> operands = new ArrayList<>(producer.inputs());
    operands.addAll(outputs);
    return operands;
  }

  /** Starts a function that begins with the producer's, and gives the producer's results. */
  static List<Value> begin(FunctionBuilder builder, Producer producer) {
    ScalarFunction function = producer.function();
    return builder.inline(function, builder.parameters(function.parameters()));
  }

  /** The modes of the producer's inputs, then {@code count} of another mode. */
  static List<Mode> modes(Tiling tiling, Producer producer, int count, Mode mode) {
    List<Mode> modes = tiling.modes(producer.inputs().size());
    modes.addAll(Collections.nCopies(count, mode));
    return modes;
  }

  /** A frame whose first registers and tables are the producer's. */
  static Frame newFrame(
      Pipeline pipeline, Producer producer, Walker walker, @Nullable Binding[] slots, Tier tier) {
    Frame frame = pipeline.newFrame(walker.tiling().lanes(), tier);
    walker.read(producer.inputs().size(), frame);
    if (!producer.tables().isEmpty()) {
      frame.bindTables(regions(producer.tables(), slots));
    }
    return frame;
  }

  static List<Region> regions(List<Access> accesses, @Nullable Binding[] slots) {
    List<Region> regions = new ArrayList<>(accesses.size());
    for (Access access : accesses) {
      regions.add(Walker.regionOf(access, slots));
    }
    return regions;
  }
}
