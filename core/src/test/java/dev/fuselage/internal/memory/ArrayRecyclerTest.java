package dev.fuselage.internal.memory;

import static dev.fuselage.internal.scalar.ScalarType.F64;
import static dev.fuselage.internal.scalar.ScalarType.I64;
import static dev.fuselage.internal.scalar.ScalarType.U8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fuselage.Device;
import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import java.lang.ref.Reference;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

class ArrayRecyclerTest {
  private final ArrayRecycler recycler = new ArrayRecycler(2000);
  private final double[] array = new double[100];

  @Test
  void anArrayComesBackOnlyOnceItsBufferIsDeadAndOnlyOnce() {
    Buffer buffer = recycler.lend(array);
    System.gc();
    assertThat(recycler.take(F64, 100)).isNull();
    Reference.reachabilityFence(buffer);

    buffer = null;
    System.gc();
    assertThat(recycler.take(F64, 100)).isSameAs(array);
    assertThat(recycler.take(F64, 100)).isNull();
  }

  @Test
  void aReleasedArrayComesBackAtOnceForItsOwnTypeAndLength() {
    Buffer other = recycler.lend(new double[100]);
    recycler.release(recycler.lend(array));
    assertThat(recycler.take(I64, 100)).isNull();
    assertThat(recycler.take(F64, 99)).isNull();
    assertThat(recycler.take(F64, 100)).isSameAs(array);
    assertThat(recycler.take(F64, 100)).isNull();
    Reference.reachabilityFence(other);
  }

  @Test
  void theOldestArraysAreForgottenAtTheLimit() {
    List<double[]> arrays =
        List.of(new double[100], new double[100], new double[100], new double[300]);
    arrays.forEach(lent -> recycler.release(recycler.lend(lent)));
    assertThat(recycler.take(F64, 300)).isNull();
    assertThat(recycler.take(F64, 100)).isSameAs(arrays.get(2));
    assertThat(recycler.take(F64, 100)).isSameAs(arrays.get(1));
    assertThat(recycler.take(F64, 100)).isNull();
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
}
