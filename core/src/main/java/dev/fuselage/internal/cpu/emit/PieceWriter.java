package dev.fuselage.internal.cpu.emit;

import dev.fuselage.internal.scalar.Instruction;
import dev.fuselage.internal.scalar.Operation;
import dev.fuselage.internal.scalar.ScalarFunction;
import java.lang.classfile.CodeBuilder;
import java.util.List;

/** Writes {@link Piece#run}. */
final class PieceWriter {
  private static final int VALUES = 2;

  private PieceWriter() {}

  /** The method for the instructions at these positions, of which none is a leaf. */
  static void write(
      CodeBuilder code, GeneratedClass owner, ScalarFunction function, List<Integer> positions) {
    List<Instruction> instructions = positions.stream().map(function::instruction).toList();
    ScalarEmitter emitter = new ScalarEmitter(code, owner);
    emitter.prepare(instructions);
    Local[] values = new Local[positions.stream().reduce(0, Math::max) + 1];
    for (int position : positions) {
      Instruction instruction = function.instruction(position);
      for (int input : instruction.inputs()) {
        Instruction source = function.instruction(input);
        if (values[input] == null) {
          values[input] =
              source.operation() instanceof Operation.Constant(long bits)
                  ? new Local.Literal(source.type(), bits)
                  : emitter.loadBits(source.type(), () -> code.aload(VALUES).loadConstant(input));
        }
      }
      values[position] = emitter.emit(instruction, values, parameter -> values[parameter]);
      if (values[position] instanceof Local.Scalar value) {
        emitter.storeBits(value, () -> code.aload(VALUES).loadConstant(position));
      }
    }
    code.return_();
  }
}
