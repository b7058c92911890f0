package dev.fuselage.internal.lift;

import dev.fuselage.internal.scalar.FunctionBuilder;
import dev.fuselage.internal.scalar.Value;
import java.lang.classfile.Opcode;
import java.lang.constant.ConstantDescs;
import java.lang.constant.MethodTypeDesc;
import java.util.List;

/**
 * The {@code equals} of boxes, enums, strings and times, and the one that a compiler writes for a
 * record.
 */
final class Equality {
  static final MethodTypeDesc EQUALS =
      MethodTypeDesc.of(ConstantDescs.CD_boolean, ConstantDescs.CD_Object);

  private Equality() {}

  /** The generated {@code equals} of the record {@code a}. */
  static Value ofRecords(State state, Symbol a, Symbol b) {
    Value all = state.guard.value.builder().constant(a.type() == b.type());
    if (a.type() == b.type()) {
      List<Symbol> others = state.partsOf(b);
      for (int i = 0; i < others.size(); i++) {
        all = all.and(of(state, state.partsOf(a).get(i), others.get(i)));
      }
    }
    return all;
  }

  /** {@code Objects.equals}, under which NaN equals itself, and the two zeros differ. */
  static Value of(State state, Symbol a, Symbol b) {
    FunctionBuilder builder = state.guard.value.builder();
    return switch (a) {
      case Symbol.Null _ -> builder.constant(b == Symbol.Null.NULL);
      case Symbol.Scalar _, Symbol.Compared _ -> same(Primitives.number(a), Primitives.number(b));
      case Symbol.Box _ when b instanceof Symbol.Mixed mixed -> of(state, mixed, a);
      case Symbol.Box _ ->
          a.type() == b.type()
              ? same(Primitives.number(a), Primitives.number(b))
              : builder.constant(false);
      case Symbol.Mixed mixed ->
          mixed.cases().stream()
              .map(each -> each.holds().and(of(state, each.box(), b)))
              .reduce(builder.constant(false), Value::or);
      case Symbol.Member member ->
          b instanceof Symbol.Member other && a.type() == b.type()
              ? member.ordinal().eq(other.ordinal())
              : builder.constant(false);
      case Symbol.Allocated _ when a.type().isArray() -> builder.constant(a.equals(b));
      case Symbol _ when a.type() == String.class -> state.strings.equal(a, b);
      case Symbol.Frozen _ when Times.isTime(a.type()) || isGenerated(a.type()) ->
          ofRecords(state, a, b);
      // An object equals itself whatever its method says, and a kernel has no identities.
      default ->
          throw new Unliftable(
              "compares by the equals of "
                  + a.type().getTypeName()
                  + " through a record or Objects.equals; call that method directly");
    };
  }

  /** Whether two numbers of one type have the same bits, or are both NaN. */
  static Value same(Value x, Value y) {
    return x.bits().eq(y.bits()).or(x.isNaN().and(y.isNaN()));
  }

  /** The generated method passes both objects to an invokedynamic, and returns its answer. */
  private static boolean isGenerated(Class<?> type) {
    return type.isRecord()
        && ClassFiles.scan(
                type,
                "equals",
                EQUALS,
                code -> code.size() == 4 && code.get(2).opcode() == Opcode.INVOKEDYNAMIC)
            .orElse(false);
  }
}
