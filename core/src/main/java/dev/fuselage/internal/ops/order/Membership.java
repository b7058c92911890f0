package dev.fuselage.internal.ops.order;

import dev.fuselage.Index;
import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.Side;
import dev.fuselage.internal.array.Forms;
import dev.fuselage.internal.array.Tracing;
import dev.fuselage.internal.memory.Threshold;
import dev.fuselage.internal.ops.index.Gathers;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.ScalarType;
import dev.fuselage.internal.scalar.Value;
import dev.fuselage.internal.ufunc.Arguments;
import dev.fuselage.internal.ufunc.Casts;
import dev.fuselage.internal.ufunc.Constants;
import dev.fuselage.type.DType;
import java.util.Collections;
import java.util.List;

/**
 * Whether values are among some candidates.
 *
 * <p>Integers are looked up in a table. If the candidates may be read and their range is modest, it
 * has a mark for each number in that range. Otherwise it marks their low bits, and its size follows
 * from the sizes alone. Should the range be wider than the table, a marked value is then sought by
 * bisection.
 */
public final class Membership {
  private static final long LOOKED_UP = Threshold.LOOKED_UP.value();

  /** A table of this many bytes stays in cache, and takes no time to clear. */
  private static final long USUAL_SLOTS = 1 << 16;

  private static final long SLOTS_PER_CANDIDATE = 8;

  /** Many values repay a table of up to this many bytes. They may be lazy, and take no memory. */
  private static final long MOST_SLOTS_FOR_VALUES = 1 << 24;

  /**
   * Takes the value, the least and the greatest candidate, their count and the mask of a slot. Its
   * tables are the marks and the sorted candidates.
   */
  private static final ScalarFunction BY_LOW_BITS =
      ScalarFunction.of(
          Collections.nCopies(5, ScalarType.I64),
          (f, x) -> {
            Value value = x.get(0);
            Value mask = x.get(4);
            Value isMarked =
                f.load(f.constant(true), 0, ScalarType.BOOL, value.and(mask))
                    .and(value.ge(x.get(1)))
                    .and(value.le(x.get(2)));
            Value span = x.get(2).sub(x.get(1)).to(ScalarType.U64);
            Value isInDoubt = isMarked.and(span.gt(mask.to(ScalarType.U64)));
            // The greatest candidate is not searched, so the place found is always a candidate's.
            Value place =
                Searching.bisect(
                    isInDoubt.select(x.get(3).sub(1), value.like(0)),
                    (active, position) -> candidate(active, position).lt(value));
            return List.of(isInDoubt.select(candidate(isInDoubt, place).eq(value), isMarked));
          });

  /** Takes the value, the least candidate, and the last slot of the table, which has no mark. */
  private static final ScalarFunction BY_DISTANCE =
      ScalarFunction.of(
          Collections.nCopies(3, ScalarType.I64),
          (f, x) -> {
            Value distance = x.get(0).sub(x.get(1)).to(ScalarType.U64);
            Value slot = distance.min(x.get(2).to(ScalarType.U64)).to(ScalarType.I64);
            return List.of(f.load(f.constant(true), 0, ScalarType.BOOL, slot));
          });

  private Membership() {}

  public static NdArray isIn(Object wanted, Object among) {
    NdArray values = Arguments.array(wanted);
    NdArray candidates = Arguments.array(among).ravel();
    if (candidates.size() == 0) {
      return Nd.zeros(DType.BOOL, values.shape());
    }
    if (values.dtype().isInteger()
        && candidates.dtype().isInteger()
        && values.dtype().promote(candidates.dtype()).isInteger()
        && values.size() >= Math.max(LOOKED_UP, candidates.size() / SLOTS_PER_CANDIDATE)) {
      return lookUp(Casts.to(values, DType.INT64), Nd.sort(Casts.to(candidates, DType.INT64)));
    }
    NdArray sorted = Nd.sort(candidates);
    return Gathers.clamped(sorted, Searching.places(sorted, values, Side.LEFT)).equal(values);
  }

  private static NdArray lookUp(NdArray values, NdArray sorted) {
    long slots =
        Math.max(
            Math.min(USUAL_SLOTS, SLOTS_PER_CANDIDATE * values.size()),
            SLOTS_PER_CANDIDATE * sorted.size());
    // A trace has no values, and a GPU would have to be waited for.
    if (!Tracing.isActive() && Forms.isOnCpu(List.of(values, sorted))) {
      long least = sorted.eval().at(0).getLong();
      long span = sorted.at(-1).getLong() - least;
      long affordable = Math.max(slots, Math.min(values.size(), MOST_SLOTS_FOR_VALUES));
      if (Long.compareUnsigned(span, affordable) < 0) {
        return Forms.map(
            DType.BOOL,
            BY_DISTANCE,
            List.of(values, Constants.of(least), Constants.of(span + 1)),
            List.of(marks(span + 2, sorted.sub(least))));
      }
    }
    long mask = -1L >>> Long.numberOfLeadingZeros(slots - 1);
    return Forms.map(
        DType.BOOL,
        BY_LOW_BITS,
        List.of(
            values,
            sorted.slice(Index.at(0)),
            sorted.slice(Index.at(-1)),
            Constants.of(sorted.size()),
            Constants.of(mask)),
        List.of(marks(mask + 1, sorted.bitwiseAnd(mask)), sorted));
  }

  private static NdArray marks(long size, NdArray slots) {
    return Forms.scatter(Nd.zeros(DType.BOOL, size), slots, Forms.constant(DType.BOOL, 1), null);
  }

  private static Value candidate(Value guard, Value position) {
    return guard.builder().load(guard, 1, ScalarType.I64, position.mul(Long.BYTES));
  }
}
