package dev.fuselage.internal.loop.peel;

import dev.fuselage.internal.plan.Access;
import dev.fuselage.internal.plan.Input;
import dev.fuselage.internal.plan.Kernel;
import dev.fuselage.internal.plan.Lists;
import dev.fuselage.internal.plan.Producer;
import dev.fuselage.internal.scalar.FunctionBuilder;
import dev.fuselage.internal.scalar.Instruction;
import dev.fuselage.internal.scalar.Operation;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.Value;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Rewrites a loop without its decided tests, and with operands in place of linear table accesses.
 */
final class Streaming {
  private static final Operation NEVER = new Operation.Constant(0);

  private final Kernel.Loop loop;
  private final Producer producer;
  private final ScalarFunction function;
  private final IndexFacts facts;

  private Streaming(Kernel.Loop loop, IndexFacts facts) {
    this.loop = loop;
    this.producer = loop.producer();
    this.function = producer.function();
    this.facts = facts;
  }

  /** The rewritten loop, or the same one if no access would change. */
  static Kernel.Loop apply(Kernel.Loop loop, IndexFacts facts) {
    return new Streaming(loop, facts).apply();
  }

  private Kernel.Loop apply() {
    BitSet changing = producer.changingTables();
    Map<Integer, Access> reads = new HashMap<>();
    List<Integer> conflicting = new ArrayList<>();
    for (int i = 0; i < function.instructions().size(); i++) {
      Instruction instruction = function.instruction(i);
      if (!(instruction.operation() instanceof Operation.Guarded)
          || facts.isAlways(instruction.input(0), false)) {
        continue;
      }
      if (instruction.touches(changing)
          || (instruction.hasEffect() && !(instruction.operation() instanceof Operation.Loop))) {
        conflicting.add(i);
      } else if (operandFor(instruction) instanceof Access read) {
        reads.put(i, read);
      }
    }
    Map<Integer, Access> operands =
        new HashMap<>(mayGainOutputs() ? allOrNone(conflicting) : Map.of());
    if (!operands.isEmpty()) {
      operands.putAll(reads);
      Kernel.Loop rewritten = rewrite(operands);
      if (storesAfterEffects(rewritten.producer().function())) {
        return rewritten;
      }
    }
    return reads.isEmpty() ? loop : rewrite(reads);
  }

  private boolean mayGainOutputs() {
    BitSet written = producer.writtenSlots();
    return loop.reduction() == null
        && producer.inputs().stream()
            .noneMatch(input -> input instanceof Access read && written.get(read.slot()));
  }

  /**
   * An index whose inner loop fails must store nothing. An output is stored as soon as it is known,
   * so it must be the only one, and be computed from every such loop.
   */
  private static boolean storesAfterEffects(ScalarFunction rewritten) {
    BitSet needed = new BitSet();
    if (rewritten.results().size() == 1) {
      needed.set(rewritten.results().getFirst());
    }
    for (int i = rewritten.instructions().size() - 1; i >= 0; i--) {
      Instruction instruction = rewritten.instruction(i);
      if (needed.get(i)) {
        instruction.inputs().forEach(needed::set);
      } else if (instruction.hasEffect()
          && !rewritten.instruction(instruction.input(0)).operation().equals(NEVER)) {
        return false;
      }
    }
    return true;
  }

  /**
   * Outputs are stored in no particular order. So they must be all that conflicts, and have memory
   * of their own; only a lone output may also be read, at its own place.
   */
  private Map<Integer, Access> allOrNone(List<Integer> positions) {
    Map<Integer, Access> chosen = new HashMap<>();
    Set<Integer> stored = new HashSet<>();
    for (int position : positions) {
      Instruction instruction = function.instruction(position);
      if (!(operandFor(instruction) instanceof Access operand)
          || stored.contains(operand.slot())
          || (instruction.writes()
              && !(facts.isAlways(instruction.input(0), true) && neverRepeats(instruction)))) {
        return Map.of();
      }
      if (instruction.writes()) {
        stored.add(operand.slot());
      }
      chosen.put(position, operand);
    }
    boolean isInPlace = function.results().isEmpty() && new HashSet<>(chosen.values()).size() == 1;
    return chosen.size() == stored.size() || isInPlace ? chosen : Map.of();
  }

  /** The elements that a load or a store reaches, if they are linear and all lie in its table. */
  private @Nullable Access operandFor(Instruction instruction) {
    if (!(instruction.operation() instanceof Operation.TableAccess access)
        || access instanceof Operation.Atomic
        || !(facts.valueAt(instruction.input(1)) instanceof Affine offset)) {
      return null;
    }
    Access table = producer.tables().get(access.table());
    long origin = table.layout().offset();
    boolean isInside =
        table.layout().size() > 0
            && offset.least(facts.box()) >= table.start() - origin
            && offset.greatest(facts.box()) <= table.end() - origin - instruction.type().byteSize();
    return isInside
        ? new Access(table.slot(), instruction.type(), offset.toLayout(facts.box()).shifted(origin))
        : null;
  }

  /** With {@code operands} the operand for each load or store that becomes one, by position. */
  private Kernel.Loop rewrite(Map<Integer, Access> operands) {
    FunctionBuilder builder = new FunctionBuilder();
    List<Value> arguments = builder.parameters(function.parameters());
    List<Input> inputs = new ArrayList<>(producer.inputs());
    List<Access> outputs = new ArrayList<>(loop.outputs());
    List<Value> stored = new ArrayList<>();
    List<Value> results =
        facts.copy(
            builder,
            arguments,
            (position, used) -> {
              if (!(operands.get(position) instanceof Access operand)) {
                return null;
              }
              if (function.instruction(position).writes()) {
                outputs.add(operand);
                stored.add(used.getLast());
                return used.getLast();
              }
              inputs.add(operand);
              return builder.parameter(operand.type());
            });
    ScalarFunction rewritten = builder.build(Lists.concat(results, stored));
    return new Kernel.Loop(
        new Producer(producer.space(), rewritten, inputs, producer.tables()).withoutUnusedInputs(),
        outputs,
        loop.reduction());
  }

  /** Whether each index has bytes of its own. */
  private boolean neverRepeats(Instruction store) {
    return facts.valueAt(store.input(1)) instanceof Affine offset
        && offset.neverRepeats(facts.box(), store.type().byteSize());
  }
}
