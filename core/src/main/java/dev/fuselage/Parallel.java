package dev.fuselage;

import dev.fuselage.function.IndexAction1;
import dev.fuselage.function.IndexAction2;
import dev.fuselage.function.IndexAction3;
import dev.fuselage.internal.vec.Loops;

/**
 * Loops whose body runs for every index at once, on all cores or on a GPU. The body reads and
 * writes the arrays that it captures, with {@link NdArray#at} or as Java arrays. It runs at the
 * call, in no fixed order.
 *
 * {@snippet :
 * NdArray digits = Nd.arange(1000).mod(10);
 * NdArray counts = Nd.zeros(DType.INT64, 10);
 * Parallel.forEach(digits.size(), i -> counts.at(digits.at(i).getLong()).atomicAdd(1));
 * assert counts.at(3).getLong() == 100;
 * }
 *
 * <p>If the body throws, the exception reaches the caller, and some other indices may not have run.
 */
public final class Parallel {
  private Parallel() {}

  /** Runs the body for each {@code i} from 0 up to {@code count}. */
  public static void forEach(long count, IndexAction1 body) {
    Loops.overIndices(body, index -> body.accept(index[0]), count);
  }

  /** Runs the body for each index of a matrix. */
  public static void forEach(long rows, long columns, IndexAction2 body) {
    Loops.overIndices(body, index -> body.accept(index[0], index[1]), rows, columns);
  }

  /** Runs the body for each index of a 3-d array. */
  public static void forEach(long planes, long rows, long columns, IndexAction3 body) {
    Loops.overIndices(
        body, index -> body.accept(index[0], index[1], index[2]), planes, rows, columns);
  }
}
