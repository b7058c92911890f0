package dev.fuselage.internal.lift;

import dev.fuselage.internal.loader.Origins;
import dev.fuselage.internal.scalar.FunctionBuilder;
import dev.fuselage.internal.scalar.Value;
import java.lang.classfile.Opcode;
import java.util.Objects;

/** The conditions of branch instructions. */
final class Conditions {
  private Conditions() {}

  /** Pops a branch's operands, and tells whether it jumps. */
  static Value of(Opcode opcode, State state, Bytecode code, int position) {
    String name = opcode.name();
    String relation = name.substring(name.length() - 2);
    Symbol last = state.pop();
    FunctionBuilder builder = state.guard.value.builder();
    return switch (opcode) {
      case IFNULL, IFNONNULL ->
          builder.constant((last == Symbol.Null.NULL) == (opcode == Opcode.IFNULL));
      case IF_ACMPEQ -> identical(state.pop(), last, builder, code, position);
      case IF_ACMPNE -> identical(state.pop(), last, builder, code, position).not();
      default -> {
        if (last instanceof Symbol.Compared compared && !name.startsWith("IF_")) {
          yield relate(relation, compared);
        }
        Value value = name.startsWith("IF_") ? Primitives.valueOf(last) : Primitives.signed(last);
        yield name.startsWith("IF_")
            ? relate(
                relation,
                new Symbol.Compared(Primitives.number(state.pop()), Primitives.widen(value), false))
            : relate(relation, new Symbol.Compared(value, value.like(0), false));
      }
    };
  }

  /** Whether the comparison's result stands in this relation to zero. */
  static Value relate(String relation, Symbol.Compared compared) {
    Value a = compared.left();
    Value b = compared.right();
    boolean nanIsLess = a.type().isFloat() && !compared.nanIsGreater();
    boolean nanIsGreater = a.type().isFloat() && compared.nanIsGreater();
    return switch (relation) {
      case "EQ" -> a.eq(b);
      case "NE" -> a.ne(b);
      case "LT" -> nanIsLess ? a.ge(b).not() : a.lt(b);
      case "LE" -> nanIsLess ? a.gt(b).not() : a.le(b);
      case "GT" -> nanIsGreater ? a.le(b).not() : a.gt(b);
      default -> nanIsGreater ? a.lt(b).not() : a.ge(b);
    };
  }

  private static Value identical(
      Symbol a, Symbol b, FunctionBuilder builder, Bytecode code, int position) {
    if (a instanceof Symbol.Member first && b instanceof Symbol.Member second) {
      return first.ordinal().eq(second.ordinal()).and(builder.constant(a.type() == b.type()));
    }
    if (a == Symbol.Null.NULL
        || b == Symbol.Null.NULL
        || a instanceof Symbol.Allocated
        || b instanceof Symbol.Allocated) {
      return builder.constant(a.equals(b));
    }
    if (code.owner == Objects.class && code.name.equals("compare")) {
      return builder.constant(false); // only a shortcut there, before the comparator
    }
    if (a instanceof Symbol.Box && b instanceof Symbol.Box) {
      throw new IllegalArgumentException(
          "the lambda at "
              + Objects.requireNonNullElseGet(code.place(position), Origins::caller)
              + " compares two boxes ("
              + a.type().getSimpleName()
              + ") with == or !=, which in Java compares objects and not values; write a.equals(b),"
              + " or unbox one side, as in (long) a == b");
    }
    throw new Unliftable("compares objects with ==");
  }
}
