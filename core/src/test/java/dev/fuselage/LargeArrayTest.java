package dev.fuselage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fuselage.io.Npy;
import dev.fuselage.io.Npz;
import dev.fuselage.type.DType;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("large")
class LargeArrayTest {
  private static final long SIZE = (1L << 31) + 9;

  @Test
  void moreElementsThanAnIntCounts(@TempDir Path folder) throws IOException {
    NdArray bytes = Nd.zeros(DType.INT8, SIZE);
    bytes.set(new long[] {5, 1L << 31, SIZE - 2}, new int[] {1, 2, 7});
    assertThat(bytes.argmax().toLong()).isEqualTo(SIZE - 2);
    assertThat(bytes.sum().toLong()).isEqualTo(10);
    assertThat(
            bytes
                .cumsum(0, DType.INT8)
                .take(new long[] {4, (1L << 31) - 1, 1L << 31, -1})
                .toIntArray())
        .containsExactly(0, 1, 3, 10);
    assertThat(Nd.flatnonzero(bytes).toLongArray()).containsExactly(5, 1L << 31, SIZE - 2);
    assertThat(bytes.get(bytes.greater(1)).toIntArray()).containsExactly(2, 7);
    Npy.save(folder.resolve("large.npy"), bytes);
    assertThat(Nd.arrayEqual(Npy.load(folder.resolve("large.npy")), bytes)).isTrue();
  }

  @Test
  void anArchiveOverFourGigabytes(@TempDir Path folder) throws IOException {
    Npz.save(
        folder.resolve("large.npz"),
        new TreeMap<>(Map.of("first", Nd.arange((1L << 29) + 5), "second", Nd.arange(3))));
    try (Npz archive = Npz.open(folder.resolve("large.npz"))) {
      assertThat(archive.get("second").sum().toLong()).isEqualTo(3);
      assertThat(archive.get("first").at(-1).getLong()).isEqualTo((1L << 29) + 4);
    }
  }

  @Test
  void rowUpdatesOfAGigabyte() {
    NdArray table = Nd.ones(1 << 17, 1 << 10).eval();
    NdArray old = table.sum();
    for (int row = 0; row < 100_000; row++) {
      table.get(row).addAssign(1);
    }
    assertThat(table.sum().sub(old).toLong()).isEqualTo(100_000L << 10);
  }
}
