package dev.fuselage.gpu;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fuselage.Device;
import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.gpu.internal.backend.GpuBackend;
import dev.fuselage.internal.array.Forms;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.ScalarType;
import dev.fuselage.internal.scalar.Value;
import dev.fuselage.type.DType;
import dev.fuselage.type.StructType;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Work on more arrays, or more fields, than a kernel can take as arguments. */
class ManyArgumentsTest {
  private final Device device = Components.device();

  @Test
  void aWideSumIsCutIntoKernelsThatFit() {
    NdArray total = device.call(() -> sumOf(arrays(160)));
    assertThat(total.explain().source()).doesNotContain("bundle");
    assertThat(total.toLongArray()).containsExactly(80 * 159, 80 * 161);
  }

  @Test
  void oneFunctionOfTooManyArraysGetsThemInOneBuffer() {
    int count = (int) GpuBackend.of(device).driver().capabilities().maxArgumentBytes() / Long.BYTES;
    ScalarFunction sum =
        ScalarFunction.of(
            Collections.nCopies(count, ScalarType.I64),
            (_, x) -> List.of(x.stream().reduce(Value::add).orElseThrow()));
    NdArray total = device.call(() -> Forms.map(DType.INT64, sum, arrays(count)));
    assertThat(total.explain().source()).contains("bundle");
    assertThat(total.toLongArray())
        .containsExactly(count * (count - 1L) / 2, count * (count + 1L) / 2);
  }

  @Test
  void wideStructsAreSortedCastAndCompared() {
    NdArray images = Nd.array(new int[] {3, 1, 2}).astype(image(DType.UINT8)).eval().on(device);
    NdArray sorted = Nd.sort(images).astype(image(DType.FLOAT32));
    assertThat(sorted.field("pixels").slice(":, -1").toDoubleArray()).containsExactly(1, 2, 3);
    assertThat(sorted.equal(images.slice("2")).format()).isEqualTo("[False  True False]");
  }

  private static StructType image(DType pixel) {
    return StructType.builder()
        .packed()
        .field("n", DType.INT16)
        .field("pixels", pixel, 783)
        .build();
  }

  private static List<NdArray> arrays(int count) {
    return IntStream.range(0, count).mapToObj(i -> Nd.array(new long[] {i, i + 1})).toList();
  }

  private static NdArray sumOf(List<NdArray> arrays) {
    int half = arrays.size() / 2;
    return half == 0
        ? arrays.getFirst()
        : sumOf(arrays.subList(0, half)).add(sumOf(arrays.subList(half, arrays.size())));
  }
}
