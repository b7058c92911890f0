package dev.fuselage.internal.cpu.direct;

import dev.fuselage.internal.cpu.code.Frame;
import dev.fuselage.internal.cpu.code.Mode;
import dev.fuselage.internal.cpu.code.Pipeline;
import dev.fuselage.internal.cpu.code.Simd;
import dev.fuselage.internal.cpu.code.Tier;
import dev.fuselage.internal.memory.JavaArrays;
import dev.fuselage.internal.plan.Lists;
import dev.fuselage.internal.scalar.FunctionBuilder;
import dev.fuselage.internal.scalar.ScalarType;
import dev.fuselage.internal.scalar.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The products of contiguous rows and one vector. A row's terms are dealt to 16 chains, which are
 * added in pairs after at most 256 terms each.
 */
final class DealtProducts {
  private static final int RING = Mode.FIXED_RING_LENGTH;
  private static final int BLOCK = 256 * RING;

  /** The rings of this many rows stay in the first-level cache. */
  private static final int MOST_ROWS = 64;

  /** Rows that share each load of the vector: as many as have registers for their rings. */
  private static final int TOGETHER = Simd.bitSize() == 512 ? 4 : 2;

  /** By type, and by whether it takes rows together. A lost race only repeats a look-up. */
  private static final @Nullable Pipeline[] CODE = new Pipeline[4];

  private final ScalarType type;
  private final int depth;
  private final int pitch;
  private final int count;
  private final @Nullable Frame together;
  private final @Nullable Frame alone;

  DealtProducts(ScalarType type, int count, int pitch, int depth, Tier tier) {
    this.type = type;
    this.count = count;
    this.pitch = pitch;
    this.depth = depth;
    this.together = count >= TOGETHER ? code(type, TOGETHER).bareFrame(tier) : null;
    this.alone = count % TOGETHER > 0 ? code(type, 1).bareFrame(tier) : null;
  }

  /** The elements of scratch that {@link #addTo} needs. */
  int scratchLength() {
    return Math.min(count, MOST_ROWS) * RING;
  }

  void addTo(
      Object sums, int to, Object vector, int at, Object rows, int from, Object rings, int spare) {
    for (int row = 0; row < count; row += MOST_ROWS) {
      int height = Math.min(MOST_ROWS, count - row);
      int whole = height - height % TOGETHER;
      for (int k = 0; k < depth; k += BLOCK) {
        int terms = Math.min(BLOCK, depth - k);
        int first = from + row * pitch + k;
        JavaArrays.fill(rings, spare, height * RING, 0);
        if (together != null && whole > 0) {
          bind(together, TOGETHER, rows, first, rings, spare).bind(0, vector, at + k);
          together.runRows(terms, whole / TOGETHER);
          together.forgetMemory();
        }
        if (alone != null && whole < height) {
          bind(alone, 1, rows, first + whole * pitch, rings, spare + whole * RING)
              .bind(0, vector, at + k);
          alone.runRows(terms, height - whole);
          alone.forgetMemory();
        }
        Chains.of(type).addRings(rings, spare, sums, to + row, height);
      }
    }
  }

  void addPipelines(List<Pipeline> pipelines) {
    if (together != null) {
      pipelines.add(together.pipeline());
    }
    if (alone != null) {
      pipelines.add(alone.pipeline());
    }
  }

  private Frame bind(Frame frame, int height, Object rows, int from, Object rings, int spare) {
    for (int i = 0; i < height; i++) {
      frame.bind(1 + i, rows, from + i * pitch);
      frame.setRowStep(1 + i, height * pitch);
      frame.bind(1 + height + i, rings, spare + i * RING);
      frame.setRowStep(1 + height + i, height * RING);
    }
    return frame;
  }

  /** The loop that takes the vector, some rows, and a ring for each. */
  private static Pipeline code(ScalarType type, int height) {
    int index = (type == ScalarType.F64 ? 0 : 2) + (height == 1 ? 0 : 1);
    Pipeline known = CODE[index];
    if (known != null) {
      return known;
    }
    FunctionBuilder builder = new FunctionBuilder();
    Value factor = builder.parameter(type);
    List<Value> sums = new ArrayList<>();
    for (Value term : builder.parameters(Collections.nCopies(height, type))) {
      sums.add(Multiplier.multiplyAdd(factor, term, builder.parameter(type)));
    }
    List<Mode> modes =
        Lists.concat(
            Collections.nCopies(1 + height, Mode.STREAM),
            Collections.nCopies(height, Mode.FIXED_RING));
    Pipeline made = Pipeline.ofShortRows(builder.build(sums), modes);
    CODE[index] = made;
    return made;
  }
}
