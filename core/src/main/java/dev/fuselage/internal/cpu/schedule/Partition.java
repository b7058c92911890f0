package dev.fuselage.internal.cpu.schedule;

import dev.fuselage.internal.cpu.emit.VectorNeeds;
import dev.fuselage.internal.cpu.machine.Simd;
import dev.fuselage.internal.cpu.machine.Tuning;
import dev.fuselage.internal.loop.LoopNest;
import dev.fuselage.internal.loop.Variation;
import dev.fuselage.internal.scalar.Instruction;
import dev.fuselage.internal.scalar.Operation;
import dev.fuselage.internal.scalar.Primitive;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.ScalarType;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * Cuts a function into the groups of instructions that become stages.
 *
 * <p>Each routine is a stage, which all kernels then share and which is warmed once. What has no
 * vector form gets scalar stages, so that it does not hold back the rest. Runs of arithmetic are
 * cut to a length that the JIT compiles quickly, and where their types are too far apart in width
 * to have vectors of one length. Whatever depends on a written table stays together in the last
 * stage. Everything is placed as late as it can be, which keeps few values waiting.
 */
final class Partition {
  private static final int STAGE_WEIGHT = Tuning.STAGE_WEIGHT;

  /**
   * Each stage repeats the uniform values and the ramps that it needs, so further ones count as
   * varying.
   */
  private static final int MOST_FREE_WORK = 256;

  /** In the order in which the groups of one level run. */
  private enum Kind {
    SCALAR,
    /** Vector code on types too narrow to share a stage with the function's widest. */
    NARROW,
    ROUTINE,
    VECTOR,
    TAIL,
    /**
     * A parameter, or a value that is not worth a place in scratch, which each stage gets for
     * itself.
     */
    FREE
  }

  private final Variation variation;
  private final ScalarFunction function;
  private final Kind[] kinds;
  private final boolean[] isFree;

  /** The function's widest type. */
  private ScalarType widest = ScalarType.I8;

  /** For each instruction, its inputs and the effect that must come before it. */
  private final List<List<Integer>> needs = new ArrayList<>();

  private Partition(LoopNest nest) {
    this.function = nest.function();
    this.kinds = new Kind[function.instructions().size()];
    this.variation = Variation.of(nest);
    this.isFree = nest.invariants();
    // A table's index must reach its stage as the ramp that it is.
    for (int i = 0; i < kinds.length && function.usesTables(); i++) {
      Instruction instruction = function.instruction(i);
      isFree[i] |=
          variation.at(i) != Variation.Kind.VARYING
              && !(instruction.operation() instanceof Operation.Guarded)
              && instruction.inputs().stream().allMatch(input -> isFree[input]);
    }
    int freeWork = 0;
    for (int i = 0; i < kinds.length; i++) {
      freeWork += isFree[i] && !function.instruction(i).isLeaf() ? 1 : 0;
      isFree[i] &= freeWork <= MOST_FREE_WORK;
      ScalarType type = function.instruction(i).type();
      widest = !isFree[i] && type.byteSize() > widest.byteSize() ? type : widest;
    }
  }

  /**
   * The positions of the instructions of each stage, in running order. There is at least one stage.
   */
  static List<List<Integer>> of(LoopNest nest, BitSet writtenTables) {
    Partition partition = new Partition(nest);
    partition.classify(writtenTables);
    List<List<Integer>> groups = partition.group(partition.levels());
    return partition.gainsFromVectors(groups)
        ? groups
        : List.of(groups.stream().flatMap(List::stream).sorted().toList());
  }

  private void classify(BitSet writtenTables) {
    boolean[] late = new boolean[kinds.length];
    int lastCheck = -1;
    int lastEffect = -1;
    for (int i = 0; i < kinds.length; i++) {
      Instruction instruction = function.instruction(i);
      Operation operation = instruction.operation();
      List<Integer> before = new ArrayList<>(instruction.inputs());
      int barrier = instruction.hasEffect() ? lastEffect : lastCheck;
      if (barrier >= 0
          && operation instanceof Operation.Guarded
          && !(operation instanceof Operation.RareCall)) {
        before.add(barrier);
      }
      needs.add(before);
      lastEffect = instruction.hasEffect() ? i : lastEffect;
      lastCheck =
          instruction.hasEffect() && !(operation instanceof Operation.TableAccess) ? i : lastCheck;
      late[i] = instruction.touches(writtenTables);
      for (int input : before) {
        late[i] |= late[input];
      }
      kinds[i] = isFree[i] || instruction.isLeaf() ? Kind.FREE : late[i] ? Kind.TAIL : kindOf(i);
    }
    moveTestsToTail();
  }

  /** A scalar loop compares a value that it loads anyway sooner than it loads a flag as well. */
  private void moveTestsToTail() {
    BitSet usedInTail = new BitSet();
    BitSet usedElsewhere = new BitSet();
    for (int i = 0; i < kinds.length; i++) {
      for (int input : function.instruction(i).inputs()) {
        (kinds[i] == Kind.TAIL ? usedInTail : usedElsewhere).set(input);
      }
    }
    for (int i = 0; i < kinds.length; i++) {
      Instruction instruction = function.instruction(i);
      if ((kinds[i] == Kind.VECTOR || kinds[i] == Kind.NARROW)
          && instruction.operation() instanceof Primitive primitive
          && primitive.isComparison()
          && !usedElsewhere.get(i)
          && instruction.inputs().stream()
              .allMatch(input -> usedInTail.get(input) || kinds[input] == Kind.FREE)) {
        kinds[i] = Kind.TAIL;
      }
    }
  }

  private Kind kindOf(int position) {
    Instruction instruction = function.instruction(position);
    if (instruction.operation() instanceof Operation.LoopResult) {
      return kinds[instruction.input(0)];
    }
    if (instruction.operation() instanceof Operation.Call) {
      return Kind.ROUTINE;
    }
    VectorNeeds needs = new VectorNeeds().add(variation, position);
    if (!needs.isPossible()) {
      return Kind.SCALAR;
    }
    // Logic stays with its comparisons, so that one flag leaves their stage.
    boolean narrow =
        needs.isLogic()
            && !instruction.inputs().isEmpty()
            && kinds[instruction.input(0)] == Kind.NARROW;
    return narrow || (Simd.bitSize() > 0 && needs.add(widest).lanes() == 1)
        ? Kind.NARROW
        : Kind.VECTOR;
  }

  /** Beside scalar stages, each vector stage must repay its pass through scratch. */
  private boolean gainsFromVectors(List<List<Integer>> groups) {
    long gain = 0;
    boolean anyScalar = false;
    for (List<Integer> group : groups) {
      boolean isScalar =
          !group.isEmpty()
              && (kinds[group.getFirst()] == Kind.SCALAR || kinds[group.getFirst()] == Kind.TAIL);
      anyScalar |= isScalar;
      gain +=
          isScalar
              ? 0
              : group.stream().mapToLong(i -> function.instruction(i).cost()).sum()
                  - Tuning.STAGE_OVERHEAD;
    }
    return !anyScalar || gain >= 0;
  }

  /** How many rounds before the last each instruction must run. */
  private int[] levels() {
    int[] levels = new int[kinds.length];
    for (int user = kinds.length - 1; user >= 0; user--) {
      for (int input : needs.get(user)) {
        int order = kinds[input].compareTo(kinds[user]);
        boolean sameRound = order < 0 || (order == 0 && kinds[user] != Kind.ROUTINE);
        levels[input] = Math.max(levels[input], levels[user] + (sameRound ? 0 : 1));
      }
    }
    return levels;
  }

  private List<List<Integer>> group(int[] levels) {
    List<Integer> order = new ArrayList<>();
    for (int i = 0; i < kinds.length; i++) {
      if (kinds[i] != Kind.FREE
          && !(function.instruction(i).operation() instanceof Operation.LoopResult)) {
        order.add(i);
      }
    }
    order.sort(
        (a, b) -> levels[a] != levels[b] ? levels[b] - levels[a] : kinds[a].compareTo(kinds[b]));
    List<List<Integer>> groups = new ArrayList<>();
    VectorNeeds needs = new VectorNeeds();
    int previous = -1;
    for (int i : order) {
      if (previous < 0 || !continues(previous, i, needs.add(variation, i))) {
        groups.add(new ArrayList<>());
        needs = new VectorNeeds().add(variation, i);
      }
      groups.getLast().add(i);
      addLoopResults(i, groups.getLast());
      previous = i;
    }
    return groups.isEmpty() ? List.of(List.of()) : groups;
  }

  private boolean continues(int previous, int next, VectorNeeds together) {
    int weight = together.weight();
    return switch (kinds[next]) {
      case SCALAR -> kinds[previous] == Kind.SCALAR && weight <= 4 * STAGE_WEIGHT;
      case NARROW ->
          kinds[previous] == Kind.NARROW && weight <= STAGE_WEIGHT && together.lanes() > 1;
      case VECTOR -> kinds[previous] == Kind.VECTOR && weight <= STAGE_WEIGHT;
      case TAIL ->
          kinds[previous] == Kind.TAIL
              || (kinds[previous] == Kind.SCALAR && weight <= STAGE_WEIGHT);
      case ROUTINE, FREE -> false;
    };
  }

  private void addLoopResults(int loop, List<Integer> group) {
    Operation operation = function.instruction(loop).operation();
    if (operation instanceof Operation.Loop || operation instanceof Operation.Invoke) {
      for (int i = loop + 1; i < kinds.length; i++) {
        if (function.instruction(i).operation() instanceof Operation.LoopResult
            && function.instruction(i).input(0) == loop) {
          group.add(i);
        }
      }
    }
  }
}
