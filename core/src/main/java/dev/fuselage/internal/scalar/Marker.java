package dev.fuselage.internal.scalar;

import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The inlined routines that tell a derivative what a float's instructions do not. */
public enum Marker implements Routine.Meaning {
  /** Its argument, with no derivative. */
  DETACHED,
  /** Its first argument, with the derivative of its second. */
  FOLLOWING,
  /** The magnitude of its first argument, with the sign of its second. */
  COPY_SIGN;

  @SuppressWarnings("ImmutableEnumChecker") // a cache
  private final @Nullable Routine[] routines = new Routine[ScalarType.values().length];

  /** Calls it; a marker of one argument takes it twice. */
  Value apply(Value first, Value second) {
    FunctionBuilder builder = first.builder();
    return builder.keepsInlinedCalls()
        ? builder.call(routine(first.type()), first, second)
        : define(first, second);
  }

  private synchronized Routine routine(ScalarType type) {
    Routine routine = routines[type.ordinal()];
    if (routine == null) {
      FunctionBuilder builder = FunctionBuilder.inlining();
      Value result = define(builder.parameter(type), builder.parameter(type));
      routine =
          Routine.inlined(name().toLowerCase(Locale.ROOT), this, builder.build(List.of(result)), 0);
      routines[type.ordinal()] = routine;
    }
    return routine;
  }

  private Value define(Value first, Value second) {
    if (this != COPY_SIGN) {
      return first;
    }
    ScalarType type = first.type();
    return first.abs().bits().or(second.bits().and(1L << (type.bitSize() - 1))).bitcast(type);
  }
}
