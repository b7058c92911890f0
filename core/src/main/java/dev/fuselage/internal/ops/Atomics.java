package dev.fuselage.internal.ops;

import dev.fuselage.error.DTypeException;
import dev.fuselage.internal.array.DTypes;
import dev.fuselage.internal.scalar.AtomicUpdate;
import dev.fuselage.internal.scalar.Failure;
import dev.fuselage.internal.scalar.ScalarType;
import dev.fuselage.internal.scalar.Value;
import dev.fuselage.type.DType;
import java.util.List;
import java.util.Locale;

/**
 * Which atomic updates exist, and what becomes of a long operand that the element cannot hold. One
 * that is only written or computed with wraps, as in any write; one that is compared keeps its
 * value.
 */
public final class Atomics {
  private Atomics() {}

  /** The operand wins a minimum or a maximum, but does not fit. It is the detail. */
  private record OutOfRange(ScalarType element) implements Failure {
    @Override
    public RuntimeException toException(long[] details) {
      return new ArithmeticException(
          "an atomic update would store "
              + details[0]
              + ", which "
              + DTypes.of(element)
              + " cannot hold");
    }
  }

  /** Refuses what no device can do, and an operand that would be truncated. */
  public static void check(AtomicUpdate update, DType dtype, boolean floatOperand) {
    boolean bitwise =
        update == AtomicUpdate.AND || update == AtomicUpdate.OR || update == AtomicUpdate.XOR;
    if (dtype.byteSize() < Integer.BYTES || !(dtype.isInteger() || (dtype.isFloat() && !bitwise))) {
      throw new DTypeException(
          "an atomic "
              + update.name().toLowerCase(Locale.ROOT)
              + " is not defined on "
              + dtype
              + "; it takes integers"
              + (bitwise ? "" : " or floats")
              + " of 32 or 64 bits");
    }
    if (floatOperand && dtype.isInteger()) {
      throw new DTypeException(
          "an atomic update of " + dtype + " takes an integer, as a double would be truncated");
    }
  }

  /** The bits of the two operands of an update, in the element's type. */
  public static long[] fit(AtomicUpdate update, ScalarType element, long first, long second) {
    long[] wrapped = {element.bitsOf(first), element.bitsOf(second)};
    if (!isNarrow(element) || wrapped[0] == first) {
      return wrapped;
    }
    return switch (update) {
      case MIN, MAX -> {
        if (update == AtomicUpdate.MIN ? first < 0 : first > 0) {
          throw new OutOfRange(element).toException(new long[] {first});
        }
        yield new long[] {neutral(update, element), 0};
      }
      // No element is the expected value, so one that has its low bits is left as it is.
      case COMPARE_AND_SWAP -> new long[] {wrapped[0], wrapped[0]};
      default -> wrapped;
    };
  }

  /** The same in a kernel, for an update that happens where {@code guard} holds. */
  public static List<Value> fit(
      AtomicUpdate update, ScalarType element, Value guard, List<Value> operands) {
    List<Value> wrapped = operands.stream().map(operand -> operand.to(element)).toList();
    if (!isNarrow(element)) {
      return wrapped;
    }
    Value first = operands.getFirst();
    Value fits = wrapped.getFirst().to(ScalarType.I64).eq(first);
    return switch (update) {
      case MIN, MAX -> {
        Value wins = update == AtomicUpdate.MIN ? first.lt(0) : first.gt(0);
        guard.builder().failIf(guard.and(fits.not()).and(wins), new OutOfRange(element), first);
        Value neutral = guard.builder().fromBits(element, neutral(update, element));
        yield List.of(fits.select(wrapped.getFirst(), neutral));
      }
      case COMPARE_AND_SWAP ->
          List.of(wrapped.getFirst(), fits.select(wrapped.getLast(), wrapped.getFirst()));
      default -> wrapped;
    };
  }

  private static boolean isNarrow(ScalarType element) {
    return element == ScalarType.I32 || element == ScalarType.U32;
  }

  /** The operand with which a minimum or a maximum changes nothing. */
  private static long neutral(AtomicUpdate update, ScalarType element) {
    long least = element.isSigned() ? Integer.MIN_VALUE : 0;
    return update == AtomicUpdate.MAX ? least : element.canonical(least - 1);
  }
}
