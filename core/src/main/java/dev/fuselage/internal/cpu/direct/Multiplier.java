package dev.fuselage.internal.cpu.direct;

import dev.fuselage.internal.cpu.code.Frame;
import dev.fuselage.internal.cpu.code.Mode;
import dev.fuselage.internal.cpu.code.Pipeline;
import dev.fuselage.internal.cpu.code.Tier;
import dev.fuselage.internal.cpu.matmul.Processor;
import dev.fuselage.internal.memory.JavaArrays;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.memory.LoopOperands;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.ScalarType;
import dev.fuselage.internal.scalar.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Multiplies matrices that are too small or too thin to repay packing, a vector at a time.
 *
 * <p>Terms are added as the blocked product adds them: a chain over each 256, and then those chains
 * in turn. The exception is one long column on the right of contiguous rows, where a chain would
 * leave the lanes idle. That goes to {@link DealtProducts}.
 */
final class Multiplier extends ShortLoop {
  private static final int CHAIN = 256;

  /** Fewer results in a row fill too few vectors to repay a pass for each term. */
  private static final int FEWEST_SIDE_BY_SIDE = 16;

  /** Fewer terms take less time in a chain than their ring takes to add up. */
  private static final int FEWEST_DEALT = 2 * Mode.FIXED_RING_LENGTH + 1;

  /** By type: adds one term to each of a row of sums, for many terms in one call. */
  private static final @Nullable Pipeline[] SIDE_BY_SIDE = new Pipeline[2];

  private final ScalarType type;
  private final LoopOperands operands;
  private final Chains chains;
  private final int depth;

  /** The operand that is taken a vector at a time; the other is the matrix. */
  private final int vector;

  private final int vectorCount;
  private final int vectorPitch;
  private final int step;
  private final int down;
  private final int across;

  /** The results of one vector. */
  private final int count;

  private final @Nullable DealtProducts dealt;
  private final @Nullable Frame frame;

  Multiplier(ScalarType type, LoopOperands operands, Tier tier) {
    this.type = type;
    this.operands = operands;
    this.chains = Chains.of(type);
    Layout left = operands.layout(0);
    Layout right = operands.layout(1);
    int rows = rows(left);
    int columns = columns(right);
    int rowStep = rows == 1 ? 0 : step(left, 2);
    int rightDown = step(right, Math.min(right.rank(), 2));
    this.depth = depth(left);
    this.vector = columns == 1 ? 1 : 0;
    this.vectorCount = columns == 1 ? 1 : rows;
    this.vectorPitch = rowStep;
    this.step = columns == 1 ? rightDown : step(left, 1);
    this.down = columns == 1 ? step(left, 1) : rightDown;
    this.across = columns == 1 ? rowStep : step(right, 1);
    this.count = columns == 1 ? rows : columns;
    boolean deals = columns == 1 && down == 1 && depth >= FEWEST_DEALT;
    this.dealt = deals ? new DealtProducts(type, count, across, depth, tier) : null;
    this.frame =
        !deals && across == 1 && count >= FEWEST_SIDE_BY_SIDE
            ? sideBySide(type).bareFrame(tier)
            : null;
  }

  static Value multiplyAdd(Value a, Value b, Value sum) {
    return Processor.HAS_FMA ? a.fma(b, sum) : a.mul(b).add(sum);
  }

  static int rows(Layout left) {
    return left.rank() == 1 ? 1 : (int) left.extent(left.rank() - 2);
  }

  static int depth(Layout left) {
    return (int) left.extent(left.rank() - 1);
  }

  static int columns(Layout right) {
    return right.rank() == 1 ? 1 : (int) right.extent(right.rank() - 1);
  }

  @Override
  public void run() {
    if (dealt != null || (frame != null && depth > CHAIN)) {
      super.run();
    } else {
      multiplyAll(operands.array(2), 0);
    }
  }

  @Override
  void run(Workspace workspace) {
    int start = workspace.reserve(type, dealt != null ? dealt.scratchLength() + depth : count);
    multiplyAll(workspace.array(type), start);
  }

  @Override
  public void addPipelines(List<Pipeline> pipelines) {
    if (frame != null) {
      pipelines.add(frame.pipeline());
    } else if (dealt != null) {
      dealt.addPipelines(pipelines);
    }
  }

  private void multiplyAll(Object scratch, int spare) {
    int size = (int) operands.layout(2).size();
    JavaArrays.fill(operands.array(2), operands.start(2), size, 0);
    for (int done = 0, item = 0; done < size; item++) {
      int at = operands.start(vector) + offsetOf(item, operands.layout(vector));
      int from = operands.start(1 - vector) + offsetOf(item, operands.layout(1 - vector));
      for (int i = 0; i < vectorCount; i++, done += count, at += vectorPitch) {
        int to = operands.start(2) + done;
        if (dealt != null) {
          deal(dealt, at, from, to, scratch, spare);
        } else if (frame != null) {
          sideBySide(frame, at, from, to, scratch, spare);
        } else {
          inChains(at, from, to);
        }
      }
    }
    if (frame != null) {
      frame.forgetMemory();
    }
  }

  private void inChains(int at, int from, int to) {
    for (int k = 0; k < depth; k += CHAIN) {
      chains.addProducts(
          operands.array(vector),
          at + k * step,
          step,
          operands.array(1 - vector),
          from + k * down,
          down,
          across,
          Math.min(CHAIN, depth - k),
          operands.array(2),
          to,
          count);
    }
  }

  private void sideBySide(Frame registers, int at, int from, int to, Object scratch, int spare) {
    registers.setRowStep(0, step);
    registers.setRowStep(1, down);
    for (int k = 0; k < depth; k += CHAIN) {
      registers.bind(0, operands.array(vector), at + k * step);
      registers.bind(1, operands.array(1 - vector), from + k * down);
      registers.bind(2, k == 0 ? operands.array(2) : scratch, k == 0 ? to : spare);
      if (k > 0) {
        JavaArrays.fill(scratch, spare, count, 0);
      }
      registers.runRows(count, Math.min(CHAIN, depth - k));
      if (k > 0) {
        chains.addEach(scratch, spare, operands.array(2), to, count);
      }
    }
  }

  private void deal(DealtProducts rows, int at, int from, int to, Object scratch, int spare) {
    Object column = step == 1 ? operands.array(vector) : scratch;
    int top = step == 1 ? at : spare + rows.scratchLength();
    if (step != 1) {
      JavaArrays.copy(operands.array(vector), at, step, scratch, top, 1, depth);
    }
    rows.addTo(
        operands.array(2), to, column, top, operands.array(1 - vector), from, scratch, spare);
  }

  /** Where a matrix of a batch starts, from the first. */
  private int offsetOf(int item, Layout layout) {
    if (item == 0) {
      return 0;
    }
    long offset = 0;
    int rest = item;
    for (int axis = layout.rank() - 3; axis > 0; axis--) {
      int extent = (int) layout.extent(axis);
      offset += rest % extent * layout.stride(axis);
      rest /= extent;
    }
    offset += rest * layout.stride(0);
    return (int) (offset >> type.sizeShift());
  }

  private int step(Layout layout, int fromEnd) {
    return (int) (layout.stride(layout.rank() - fromEnd) >> type.sizeShift());
  }

  private static Pipeline sideBySide(ScalarType type) {
    int index = type == ScalarType.F64 ? 0 : 1;
    Pipeline pipeline = SIDE_BY_SIDE[index];
    if (pipeline == null) {
      ScalarFunction function =
          ScalarFunction.of(
              List.of(type, type, type),
              (_, x) -> List.of(multiplyAdd(x.get(0), x.get(1), x.get(2))));
      pipeline =
          Pipeline.ofShortRows(function, List.of(Mode.UNIFORM, Mode.STREAM, Mode.ACCUMULATED));
      SIDE_BY_SIDE[index] = pipeline;
    }
    return pipeline;
  }
}
