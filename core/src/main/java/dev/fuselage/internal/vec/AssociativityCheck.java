package dev.fuselage.internal.vec;

import dev.fuselage.Index;
import dev.fuselage.NdArray;
import dev.fuselage.function.Operator;
import dev.fuselage.internal.array.ArrayHandle;
import dev.fuselage.internal.array.DTypes;
import dev.fuselage.internal.array.Forms;
import dev.fuselage.internal.array.Reads;
import dev.fuselage.internal.array.Tracing;
import dev.fuselage.internal.loader.Origins;
import dev.fuselage.internal.ops.index.Views;
import dev.fuselage.internal.ops.reduce.Folding;
import dev.fuselage.internal.record.ElementCodec;
import dev.fuselage.internal.scalar.ScalarType;
import dev.fuselage.internal.ufunc.Overload;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Warns of an operator that is plainly not associative, such as a moving average's. Its result is
 * right for a short vector, and wrong once that is long enough to be cut into blocks.
 *
 * <p>The sample is of neighbours in the real input, as an operator need not be associative on other
 * values. It is taken after the result is computed, so nothing is evaluated early.
 *
 * @param <T> the class of the elements
 */
public final class AssociativityCheck<T> {
  private static final int WINDOW = 48;

  /** A difference of this many roundings of the largest value involved may be only rounding. */
  private static final int ROUNDINGS = 1024;

  /** Cancellation can magnify rounding, as in a merge of variances, but seldom to this. */
  private static final double LEAST_RELATIVE_GAP = 1e-6;

  private static final long WARNED = Long.MIN_VALUE;

  /** For each lambda, the operations that have used it; negative once it has been reported. */
  private static final ClassValue<AtomicLong> USES =
      new ClassValue<>() {
        @Override
        protected AtomicLong computeValue(Class<?> lambda) {
          return new AtomicLong();
        }
      };

  private final Operator<T> operator;
  private final ElementCodec<T> codec;
  private final AtomicLong uses;

  public AssociativityCheck(Operator<T> operator, ElementCodec<T> codec) {
    this.operator = operator;
    this.codec = codec;
    this.uses = USES.get(operator.getClass());
  }

  /**
   * Checks the operator's first use, its second, its fourth and so on, which costs a loop little.
   */
  public void follow(Overload bound, NdArray input, NdArray result) {
    long use = uses.incrementAndGet();
    if (use < 0
        || Long.bitCount(use) > 1
        || Tracing.isActive()
        || new Folding(bound, true).asCommutative() != null) {
      return;
    }
    Forms.Unfiltered selection = Forms.unfiltered(input).orElse(null);
    NdArray values = selection != null ? selection.values().ravel() : input.copy();
    NdArray mask = selection != null ? selection.mask().ravel() : null;
    String place = Origins.caller();
    ArrayHandle.of(result).checkWhenComputed(() -> check(values, mask, place));
  }

  private void check(NdArray values, @Nullable NdArray mask, String place) {
    try {
      for (NdArray window : windows(values, mask)) {
        List<T> elements =
            LongStream.range(0, window.size())
                .mapToObj(i -> codec.read(window, Views.offsetOf(window, i)))
                .toList();
        for (int i = 2; i < elements.size() && uses.get() > 0; i++) {
          check(elements.get(i - 2), elements.get(i - 1), elements.get(i), place);
        }
      }
    } catch (RuntimeException _) {
      // Another grouping may overflow where the real one did not, and advice must not fail a
      // result.
    }
  }

  /** The start, the middle and the end. */
  private static List<NdArray> windows(NdArray values, @Nullable NdArray mask) {
    long last = Math.max(values.size() - WINDOW, 0);
    List<NdArray> windows =
        Stream.of(0L, last / 2, last)
            .distinct()
            .map(start -> Index.range(start, start + WINDOW))
            .<NdArray>map(
                part ->
                    mask == null
                        ? values.slice(part).copy()
                        : Forms.filter(values.slice(part), mask.slice(part)))
            .toList();
    Reads.evaluate(windows);
    return windows;
  }

  private void check(T a, T b, T c, String place) {
    T first = operator.apply(a, b);
    T last = operator.apply(b, c);
    T left = operator.apply(first, c);
    T right = operator.apply(a, last);
    if (differ(left, right, List.of(a, b, c, first, last, left)) && uses.getAndSet(WARNED) > 0) {
      System.getLogger("dev.fuselage")
          .log(
              System.Logger.Level.WARNING,
              ("the operator of the scan or reduction at %s must be associative, but for a = %s,"
                      + " b = %s and c = %s, f(f(a, b), c) is %s and f(a, f(b, c)) is %s, so"
                      + " the result is wrong for long vectors; Ufunc.of(f).accumulate and"
                      + " Ufunc.of(f).reduce go strictly from left to right")
                  .formatted(place, a, b, c, left, right));
    }
  }

  private boolean differ(T left, T right, List<T> involved) {
    List<ScalarType> types = DTypes.element(codec.dtype()).types();
    long[] x = codec.encode(left);
    long[] y = codec.encode(right);
    for (int i = 0; i < x.length; i++) {
      ScalarType type = types.get(i);
      if (x[i] != y[i]
          && (!type.isFloat()
              || isPastRounding(
                  type.toDouble(x[i]), type.toDouble(y[i]), roundingOf(involved, types)))) {
        return true;
      }
    }
    return false;
  }

  private static boolean isPastRounding(double x, double y, double rounding) {
    double gap = Math.abs(x - y);
    return gap > ROUNDINGS * rounding && gap > LEAST_RELATIVE_GAP * (Math.abs(x) + Math.abs(y));
  }

  /** The largest of any float field, since one field's error may flow into another. */
  private double roundingOf(List<T> values, List<ScalarType> types) {
    double largest = 0;
    for (T value : values) {
      long[] bits = codec.encode(value);
      for (int i = 0; i < bits.length; i++) {
        ScalarType type = types.get(i);
        if (type.isFloat()) {
          double step = Math.abs(type.toDouble(bits[i] ^ 1) - type.toDouble(bits[i]));
          largest = Math.max(largest, step);
        }
      }
    }
    return largest;
  }
}
