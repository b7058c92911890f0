package dev.fuselage.internal.lift;

import dev.fuselage.internal.scalar.FunctionBuilder;
import dev.fuselage.internal.scalar.ScalarType;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The methods that every enum has, and the tables that compilers write for a switch on one. */
final class Enums {
  private Enums() {}

  /** The result of a final method of {@code Enum}, or null if this is another, or an overload. */
  static @Nullable Symbol call(
      Calls.Target target, Symbol.Member member, Symbol other, State state) {
    return switch (target.name() + target.type().descriptorString()) {
      case "ordinal()I" -> new Symbol.Scalar(member.ordinal());
      case "equals(Ljava/lang/Object;)Z" -> new Symbol.Scalar(Equality.of(state, member, other));
      case "compareTo(Ljava/lang/Enum;)I", "compareTo(Ljava/lang/Object;)I" ->
          other instanceof Symbol.Member that && that.type() == member.type()
              ? new Symbol.Scalar(member.ordinal().sub(that.ordinal()))
              : null;
      default -> null;
    };
  }

  /** Whether a static member has the name that javac, ecj or Kotlin gives a switch's table. */
  static boolean isSwitchTable(String name) {
    return Stream.of("$SwitchMap$", "$SWITCH_TABLE$", "$EnumSwitchMapping$")
        .anyMatch(name::startsWith);
  }

  static Symbol switchTable(FunctionBuilder builder, int[] cases) {
    return new Symbol.Frozen(
        int[].class,
        Arrays.stream(cases)
            .<Symbol>mapToObj(number -> new Symbol.Scalar(builder.constant(ScalarType.I32, number)))
            .toList());
  }

  /** The result of a static method that a compiler wrote for an enum, or null if it is not one. */
  static @Nullable Symbol callStatic(Calls.Target target, FunctionBuilder builder) {
    if (target.type().parameterCount() > 0) {
      return null;
    }
    if (target.owner().isEnum() && target.name().equals("values")) {
      throw new Unliftable(
          "calls " + target.owner().getSimpleName() + ".values(), which makes an array of objects");
    }
    if (!isSwitchTable(target.name())) {
      return null;
    }
    // ecj fills its table on first use, in a method that is full of catches.
    try {
      Method filler = target.owner().getDeclaredMethod(target.name());
      Classes.open(filler, "calls");
      return switchTable(builder, (int[]) filler.invoke(null));
    } catch (ReflectiveOperationException failure) {
      throw new Unliftable("switches on an enum whose table cannot be made: " + failure);
    }
  }
}
