package dev.fuselage.internal.cpu.direct;

import dev.fuselage.internal.cpu.code.Pipeline;
import dev.fuselage.internal.cpu.code.Tier;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.memory.LoopOperands;
import dev.fuselage.internal.memory.Shapes;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.ScalarType;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The last results of a function, with a dense run for each field, so that what consumes them need
 * know no strides. Some axes may be put before the others. An operand that is already such a run is
 * used where it lies.
 */
final class DenseTuples {
  private final long[] shape;
  private final long leadingAxes;
  private final LoopOperands operands;
  private final Object[] arrays;
  private final int[] starts;

  /** What stores each field in scratch, or at the first all of them; null where nothing need. */
  private final @Nullable Production[] productions;

  /**
   * A function of {@code given} of the operands from {@code first}, whose last outputs are scratch.
   */
  private record Production(
      ShortLoop loop, SharedCode code, LoopOperands operands, int first, int given) {}

  /** The operands are the function's inputs, then outputs for its results before the fields. */
  DenseTuples(
      SharedCode code,
      long[] shape,
      long leadingAxes,
      int fieldCount,
      LoopOperands operands,
      Tier tier) {
    this.shape = shape;
    this.leadingAxes = leadingAxes;
    this.operands = operands;
    this.arrays = new Object[fieldCount];
    this.starts = new int[fieldCount];
    this.productions = new Production[fieldCount];
    int given = code.types.length - fieldCount;
    if (!code.isIdentity || given > code.inputCount) {
      productions[0] = production(code, 0, given, tier);
      return;
    }
    for (int field = 0; field < fieldCount; field++) {
      ScalarType type = code.types[field];
      if (!isDense(operands.layout(field), type, shape, leadingAxes)) {
        productions[field] =
            production(SharedCode.of(ScalarFunction.identity(List.of(type))), field, 1, tier);
      }
    }
  }

  /** Whether an operand is dense once {@code leadingAxes} are put before the others. */
  static boolean isDense(Layout layout, ScalarType type, long[] shape, long leadingAxes) {
    long expected = type.byteSize();
    for (int pass = 0; pass < 2; pass++) {
      for (int axis = shape.length - 1, own = layout.rank() - 1; axis >= 0; axis--, own--) {
        if (shape[axis] > 1 && Shapes.has(leadingAxes, axis) == (pass == 1)) {
          if (own < 0 || layout.extent(own) == 1 || layout.stride(own) != expected) {
            return false;
          }
          expected *= shape[axis];
        }
      }
    }
    return true;
  }

  /** Whether every field is an operand as it lies. */
  boolean areInPlace() {
    for (Production production : productions) {
      if (production != null) {
        return false;
      }
    }
    return true;
  }

  Object array(int field) {
    return arrays[field];
  }

  int start(int field) {
    return starts[field];
  }

  void produce(Workspace workspace) {
    for (int field = 0; field < arrays.length; ) {
      if (productions[field] instanceof Production production) {
        field += produce(production, field, workspace);
      } else {
        arrays[field] = operands.array(field);
        starts[field] = operands.start(field);
        field++;
      }
    }
  }

  /** Lets go of the operands' memory. */
  void forgetMemory() {
    Arrays.fill(arrays, null);
  }

  void addPipelines(List<Pipeline> pipelines) {
    for (Production production : productions) {
      if (production != null) {
        production.loop.addPipelines(pipelines);
      }
    }
  }

  private Production production(SharedCode code, int first, int given, Tier tier) {
    LoopOperands all = new LoopOperands(code.types.length);
    for (int i = 0; i < all.count(); i++) {
      all.setLayout(i, i < given ? operands.layout(first + i) : scratchLayout(code.types[i]));
    }
    return new Production(FlatMap.orSweep(code, shape, all, tier), code, all, first, given);
  }

  /** Stores fields from {@code firstField} on, and counts them. */
  private int produce(Production production, int firstField, Workspace workspace) {
    LoopOperands all = production.operands;
    all.setTables(operands.tables());
    for (int i = 0; i < production.given; i++) {
      all.set(i, operands, production.first + i);
    }
    for (int i = production.given, field = firstField; i < all.count(); i++, field++) {
      starts[field] = workspace.reserve(production.code.types[i], (int) all.layout(i).size());
      arrays[field] = workspace.array(production.code.types[i]);
      all.set(i, arrays[field], starts[field], all.layout(i));
    }
    production.loop.run(workspace);
    all.forgetMemory();
    return all.count() - production.given;
  }

  private Layout scratchLayout(ScalarType type) {
    long[] strides = new long[shape.length];
    long stride = type.byteSize();
    for (int pass = 0; pass < 2; pass++) {
      for (int axis = shape.length - 1; axis >= 0; axis--) {
        if (Shapes.has(leadingAxes, axis) == (pass == 1)) {
          strides[axis] = stride;
          stride *= shape[axis];
        }
      }
    }
    return new Layout(shape, strides, 0);
  }
}
