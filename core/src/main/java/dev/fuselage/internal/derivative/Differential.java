package dev.fuselage.internal.derivative;

import dev.fuselage.internal.scalar.ScalarType;
import dev.fuselage.internal.scalar.Value;
import org.jspecify.annotations.Nullable;

/**
 * A tangent or a cotangent in a function that is being built. Where null stands for one, it is zero
 * everywhere.
 *
 * <p>Both arms of a choice are computed, and the one that is not taken may have an infinite or NaN
 * slope. So a differential carries the condition under which its arm is taken, and becomes zero by
 * a select, as late as possible. That select is differentiated in the same way in its turn.
 *
 * @param raw float32 for a float16
 * @param taken where it counts; elsewhere it is zero, whatever {@code raw} is
 * @param isCleared whether {@code raw} is zero there too
 */
record Differential(Value raw, Value taken, boolean isCleared) {

  static Differential of(Value value) {
    return new Differential(value.to(typeFor(value.type())), value.builder().constant(true), true);
  }

  /** The type in which the derivatives of a type are computed. */
  static ScalarType typeFor(ScalarType primal) {
    return primal == ScalarType.F16 ? ScalarType.F32 : primal;
  }

  static @Nullable Differential sum(@Nullable Differential first, @Nullable Differential second) {
    if (first == null || second == null) {
      return first == null ? second : first;
    }
    return first.taken.equals(second.taken)
        ? new Differential(
            first.raw.add(second.raw), first.taken, first.isCleared && second.isCleared)
        : new Differential(first.value().add(second.value()), first.taken.or(second.taken), true);
  }

  static @Nullable Differential choice(
      Value condition, @Nullable Differential whenTrue, @Nullable Differential whenFalse) {
    if (whenTrue == null || whenFalse == null) {
      return sum(where(condition, whenTrue), where(condition.not(), whenFalse));
    }
    return new Differential(
        condition.select(whenTrue.raw, whenFalse.raw),
        condition.select(whenTrue.taken, whenFalse.taken),
        whenTrue.isCleared && whenFalse.isCleared);
  }

  static @Nullable Differential where(Value condition, @Nullable Differential differential) {
    return differential == null || condition.is(1)
        ? differential
        : new Differential(differential.raw, differential.taken.and(condition), false);
  }

  Value value() {
    return isCleared ? raw : taken.select(raw, raw.like(0));
  }

  /** The product of this and a slope, which has been computed from {@link #raw}. */
  Differential scaledTo(Value product) {
    return new Differential(product, taken, taken.is(1));
  }

  Differential negated() {
    return new Differential(raw.neg(), taken, isCleared);
  }

  /** As the differential of a value of another float type. */
  Differential of(ScalarType primal) {
    return new Differential(raw.to(typeFor(primal)), taken, isCleared);
  }
}
