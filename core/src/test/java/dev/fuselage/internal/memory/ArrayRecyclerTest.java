package dev.fuselage.internal.memory;

import static dev.fuselage.internal.scalar.ScalarType.F64;
import static dev.fuselage.internal.scalar.ScalarType.I64;
import static dev.fuselage.internal.scalar.ScalarType.U8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fuselage.Device;
import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.internal.scalar.ScalarType;
import java.lang.ref.Reference;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class ArrayRecyclerTest {
  private static final int LENGTH = 100_000;

  private final ArrayRecycler recycler = new ArrayRecycler(20L * LENGTH);
  private final double[] array = new double[LENGTH];

  /** The buffers that were taken, which must not die while a test looks at their arrays. */
  private final List<Buffer> taken = new ArrayList<>();

  @Test
  void anArrayComesBackOnlyOnceItsBufferIsDeadAndOnlyOnce() {
    Buffer buffer = recycler.lend(array);
    System.gc();
    assertThat(take(F64, LENGTH)).isNull();
    Reference.reachabilityFence(buffer);

    buffer = null;
    System.gc();
    assertThat(take(F64, LENGTH)).isSameAs(array);
    assertThat(take(F64, LENGTH)).isNull();
  }

  @Test
  void aReleasedArrayComesBackAtOnceForItsOwnTypeAndLength() {
    Buffer other = recycler.lend(new double[LENGTH]);
    recycler.release(recycler.lend(array));
    assertThat(take(I64, LENGTH)).isNull();
    assertThat(take(F64, LENGTH - 1)).isNull();
    assertThat(take(F64, LENGTH)).isSameAs(array);
    assertThat(take(F64, LENGTH)).isNull();
    Reference.reachabilityFence(other);
  }

  @Test
  void aSmallArrayComesBackWhenReleasedButIsNotWatched() {
    int length = Threshold.WATCHED_BYTES.intValue() / Double.BYTES - 1;
    double[] small = new double[length];
    recycler.release(recycler.lend(small));
    assertThat(take(F64, length)).isSameAs(small);

    taken.clear();
    System.gc();
    assertThat(take(F64, length)).isNull();
    Reference.reachabilityFence(small);
  }

  @Test
  void onlyAFewYoungArraysAreWatchedForEachCollection() {
    ArrayRecycler roomy = new ArrayRecycler(Long.MAX_VALUE);
    for (int round = 0; round < 2; round++) {
      Arrays.stream(new double[20][LENGTH]).forEach(roomy::lend);
      System.gc();
      while (roomy.take(F64, LENGTH) instanceof Buffer free) {
        taken.add(free);
      }
      // Two join in each round, or more if another collection came meanwhile.
      assertThat(taken).hasSizeBetween(2 * (round + 1), 12);
    }
  }

  @Test
  void aSecondReleaseDoesNotTakeTheArrayFromItsNextBuffer() {
    Buffer first = recycler.lend(array);
    recycler.release(first);
    Buffer second = Objects.requireNonNull(recycler.take(F64, LENGTH));
    recycler.release(first);
    assertThat(take(F64, LENGTH)).isNull();
    Reference.reachabilityFence(second);
  }

  @Test
  void anArrayThatWasNotLentIsNotTakenOver() {
    recycler.release(Buffer.ofArray(array));
    assertThat(take(F64, LENGTH)).isNull();
  }

  @Test
  void theOldestArraysAreForgottenAtTheLimit() {
    List<double[]> arrays =
        List.of(new double[LENGTH], new double[LENGTH], new double[LENGTH], new double[3 * LENGTH]);
    arrays.forEach(lent -> recycler.release(recycler.lend(lent)));
    assertThat(take(F64, 3 * LENGTH)).isNull();
    assertThat(take(F64, LENGTH)).isSameAs(arrays.get(2));
    assertThat(take(F64, LENGTH)).isSameAs(arrays.get(1));
    assertThat(take(F64, LENGTH)).isNull();
  }

  @Test
  void theAllocatorReusesAnArrayButNotWherePaddingMustBeZero() {
    int length = 77_778;
    Buffer first = Allocator.allocate(I64, length);
    long[] used = (long[]) first.array();
    Arrays.fill(used, -1);
    Allocator.release(first);
    assertThat((long[]) Allocator.allocate(Element.of(List.of(U8, I64)), length / 2).array())
        .containsOnly(0);
    Buffer second = Allocator.allocate(I64, length);
    assertThat(second.array()).isSameAs(used);
  }

  @Test
  void whatOnlyAViewOrAnExpressionHoldsIsNotReused() {
    Device.cpu()
        .run(
            () -> {
              NdArray view = Nd.ones(88_888).eval().slice("::2");
              NdArray pending = Nd.ones(88_888).eval().sum();
              NdArray overwritten = Nd.ones(88_888).eval();
              NdArray old = overwritten.sum();
              overwritten.at(0).set(5);
              overwritten = null;
              for (int round = 0; round < 5; round++) {
                System.gc();
                assertThat(Nd.zeros(88_888).eval().max().toDouble()).isZero();
              }
              assertThat(Nd.stack(List.of(view.sum(), pending, old), 0).toDoubleArray())
                  .containsExactly(44_444, 88_888, 88_888);
            });
  }

  private @Nullable Object take(ScalarType type, int length) {
    Buffer buffer = recycler.take(type, length);
    if (buffer == null) {
      return null;
    }
    taken.add(buffer);
    return buffer.array();
  }
}
