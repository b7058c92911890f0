package dev.fuselage.internal.cpu.emit;

import dev.fuselage.internal.runtime.Events;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.ScalarType;
import java.lang.classfile.CodeBuilder;
import java.lang.constant.MethodTypeDesc;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongBinaryOperator;

/** A compiled function from the canonical bits of one or two scalars to those of one. */
public abstract class BitsFunction implements LongBinaryOperator {
  static final MethodTypeDesc RUN = MethodTypeDesc.ofDescriptor("(JJ)J");

  BitsFunction() {}

  /** Compiles a function with one result and no tables. A unary one ignores its second operand. */
  public static LongBinaryOperator compile(ScalarFunction function) {
    return Events.compiling("scalar", () -> GeneratedClass.compileBits(function));
  }

  @Override
  public final long applyAsLong(long first, long second) {
    return run(first, second);
  }

  abstract long run(long first, long second);

  static void write(CodeBuilder code, GeneratedClass owner, ScalarFunction function) {
    InlineCode inline = new InlineCode(code);
    List<Local> arguments = new ArrayList<>();
    for (ScalarType type : function.parameters()) {
      int slot = code.allocateLocal(ScalarOps.kind(type));
      code.lload(code.parameterSlot(arguments.size()));
      inline.fromBits(type);
      code.storeLocal(ScalarOps.kind(type), slot);
      arguments.add(new Local.Scalar(type, slot));
    }
    ScalarEmitter emitter = new ScalarEmitter(code, owner);
    emitter.prepare(function.instructions());
    Local result = emitter.inline(function, arguments).getFirst();
    emitter.push(result);
    inline.toBits(result.type());
    code.lreturn();
  }
}
