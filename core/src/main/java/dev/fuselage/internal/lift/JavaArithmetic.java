package dev.fuselage.internal.lift;

import dev.fuselage.internal.scalar.ScalarType;
import dev.fuselage.internal.scalar.Value;
import java.lang.classfile.Opcode;
import java.util.List;

/** The JVM's arithmetic instructions. */
final class JavaArithmetic {
  private JavaArithmetic() {}

  static void apply(Opcode opcode, State state) {
    // The first letter is the type, which the operands know themselves.
    String operation = opcode.name().substring(1);
    Symbol last = state.pop();
    if (opcode == Opcode.INEG && last instanceof Symbol.Sign(Value sign)) {
      state.push(new Symbol.Sign(sign.neg()));
      return;
    }
    Value right = Primitives.valueOf(last);
    if (operation.equals("NEG")) {
      state.push(Primitives.widen(right).neg());
      return;
    }
    Value left = Primitives.valueOf(state.pop());
    boolean logic =
        List.of("AND", "OR", "XOR").contains(operation)
            && Primitives.isTruth(left)
            && Primitives.isTruth(right);
    Value a = logic ? left.to(ScalarType.BOOL) : Primitives.widen(left);
    Value b = right.to(a.type());
    if (operation.startsWith("CMP")) {
      state.push(new Symbol.Compared(a, b, operation.equals("CMPG")));
      return;
    }
    if ((operation.equals("DIV") || operation.equals("REM")) && a.type().isInteger()) {
      a.builder().failIf(state.guard.value.and(b.eq(0)), Failures.Implicit.DIVISION_BY_ZERO);
    }
    state.push(
        switch (operation) {
          case "ADD" -> a.add(b);
          case "SUB" -> a.sub(b);
          case "MUL" -> a.mul(b);
          case "DIV" -> a.div(b);
          case "REM" -> a.rem(b);
          case "AND" -> a.and(b);
          case "OR" -> a.or(b);
          case "XOR" -> a.xor(b);
          case "SHL" -> a.shiftLeft(b);
          case "SHR" -> a.shiftRight(b);
          case "USHR" ->
              a.to(a.type().unsigned()).shiftRight(b.to(a.type().unsigned())).to(a.type());
          default -> throw new IllegalArgumentException(opcode + " is not arithmetic");
        });
  }
}
