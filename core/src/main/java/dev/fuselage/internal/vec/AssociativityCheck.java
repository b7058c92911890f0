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
import dev.fuselage.internal.record.ElementCodec;
import dev.fuselage.internal.ufunc.Folding;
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
 * <p>The sample is from the real input, as an operator need not be associative on other values. It
 * is taken after the result is computed, so nothing is evaluated early.
 *
 * @param <T> the class of the elements
 */
public final class AssociativityCheck<T> {
  private static final int WINDOW = 48;

  /** A selection is looked at over this many elements, since it may keep few of them. */
  private static final int SELECTED_WINDOW = 64 * WINDOW;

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
      List<List<T>> windows = windows(values, mask).stream().map(this::firstOf).toList();
      windows.forEach(window -> checkTriples(window, place));
      // Neighbours may be too alike to tell. Records may be ranges, which join only to neighbours.
      if (codec.dtype().isScalar()) {
        checkTriples(windows.stream().flatMap(window -> window.stream().limit(1)).toList(), place);
      }
    } catch (RuntimeException _) {
      // Another grouping may overflow where the real one did not, and advice must not fail a
      // result.
    }
  }

  /** The start, the middle and the end. */
  private static List<NdArray> windows(NdArray values, @Nullable NdArray mask) {
    int length = mask == null ? WINDOW : SELECTED_WINDOW;
    long last = Math.max(values.size() - length, 0);
    List<NdArray> windows =
        Stream.of(0L, last / 2, last)
            .distinct()
            .map(start -> Index.range(start, start + length))
            .<NdArray>map(
                part ->
                    mask == null
                        ? values.slice(part).copy()
                        : Forms.filter(values.slice(part), mask.slice(part)))
            .toList();
    Reads.evaluate(windows);
    return windows;
  }

  private List<T> firstOf(NdArray window) {
    return LongStream.range(0, Math.min(window.size(), WINDOW))
        .mapToObj(i -> codec.read(window, Views.offsetOf(window, i)))
        .toList();
  }

  private void checkTriples(List<T> elements, String place) {
    for (int i = 2; i < elements.size() && uses.get() > 0; i++) {
      check(elements.get(i - 2), elements.get(i - 1), elements.get(i), place);
    }
  }

  private void check(T a, T b, T c, String place) {
    T first = operator.apply(a, b);
    T last = operator.apply(b, c);
    T left = operator.apply(first, c);
    T right = operator.apply(a, last);
    Rounding rounding =
        new Rounding(
            DTypes.element(codec.dtype()).types(),
            Stream.of(a, b, c, first, last, left).map(codec::encode).toList());
    if (!rounding.explains(codec.encode(left), codec.encode(right)) && uses.getAndSet(WARNED) > 0) {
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
}
