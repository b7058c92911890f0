package dev.fuselage.internal.cpu.emit;

import static java.lang.constant.ConstantDescs.CD_double;

import dev.fuselage.internal.scalar.Instruction;
import dev.fuselage.internal.scalar.Primitive;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.ScalarType;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.constant.MethodTypeDesc;
import java.util.BitSet;
import java.util.List;

/**
 * Writes {@link DoubleRoutine#run}. A routine computes both arms of each select, which suits SIMD
 * lanes. For one value a select becomes a branch, and takes with it whatever only one arm needs.
 */
final class RoutineWriter {
  static final MethodTypeDesc RUN = MethodTypeDesc.of(CD_double, CD_double, CD_double, CD_double);

  private final CodeBuilder code;
  private final ScalarFunction function;
  private final ScalarEmitter emitter;
  private final Local[] values;

  private RoutineWriter(CodeBuilder code, GeneratedClass owner, ScalarFunction function) {
    this.code = code;
    this.function = function;
    this.emitter = new ScalarEmitter(code, owner);
    this.values = new Local[function.instructions().size()];
  }

  static void write(CodeBuilder code, GeneratedClass owner, ScalarFunction function) {
    RoutineWriter writer = new RoutineWriter(code, owner, function);
    writer.emitter.prepare(function.instructions());
    BitSet all = new BitSet();
    all.set(0, writer.values.length);
    writer.push(function.results().getFirst(), all);
    code.dreturn();
  }

  /** Computes those of some instructions that a value needs, and pushes it. */
  private void push(int result, BitSet pending) {
    BitSet left = needs(result, pending, -1);
    // Later selects choose first, so that an inner one moves whole into an arm of the outer.
    BitSet[][] arms = new BitSet[values.length][];
    for (int i = left.length() - 1; i >= 0; i = left.previousSetBit(i - 1)) {
      if (function.instruction(i).operation() == Primitive.SELECT) {
        arms[i] = takeArms(i, result, left);
      }
    }
    for (int i = left.nextSetBit(0); i >= 0; i = left.nextSetBit(i + 1)) {
      Instruction instruction = function.instruction(i);
      values[i] =
          arms[i] != null
              ? branch(instruction, arms[i])
              : emitter.emit(instruction, values, this::argument);
    }
    emitter.push(values[result]);
  }

  /** Takes from {@code left} what only the first arm of a select needs, and only the second. */
  private BitSet[] takeArms(int select, int result, BitSet left) {
    Instruction instruction = function.instruction(select);
    BitSet shared = needs(result, left, select);
    shared.or(needs(instruction.input(0), left, -1));
    BitSet first = needs(instruction.input(1), left, -1);
    BitSet second = needs(instruction.input(2), left, -1);
    BitSet both = (BitSet) first.clone();
    both.and(second);
    shared.or(both);
    first.andNot(shared);
    second.andNot(shared);
    left.andNot(first);
    left.andNot(second);
    return new BitSet[] {first, second};
  }

  private Local branch(Instruction select, BitSet[] arms) {
    Label otherwise = code.newLabel();
    Label end = code.newLabel();
    emitter.push(values[select.input(0)]).ifeq(otherwise);
    push(select.input(1), arms[0]);
    code.goto_(end).labelBinding(otherwise);
    push(select.input(2), arms[1]);
    int slot = code.labelBinding(end).allocateLocal(ScalarOps.kind(select.type()));
    code.storeLocal(ScalarOps.kind(select.type()), slot);
    return new Local.Scalar(select.type(), slot);
  }

  /** Those of some instructions that a value is made from, other than by way of {@code skipped}. */
  private BitSet needs(int result, BitSet among, int skipped) {
    BitSet needed = new BitSet();
    needed.set(result);
    for (int i = result; i >= 0; i = needed.previousSetBit(i - 1)) {
      List<Integer> inputs = i == skipped ? List.of() : function.instruction(i).inputs();
      inputs.forEach(needed::set);
    }
    needed.and(among);
    return needed;
  }

  private Local argument(int index) {
    return new Local.Scalar(ScalarType.F64, code.parameterSlot(index));
  }
}
