package dev.fuselage.arrow;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.RandomKey;
import dev.fuselage.error.DTypeException;
import dev.fuselage.error.FileFormatException;
import dev.fuselage.io.NamedArrays;
import dev.fuselage.type.DType;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.Float8Vector;
import org.apache.arrow.vector.IntVector;
import org.apache.arrow.vector.VarCharVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.complex.FixedSizeListVector;
import org.apache.arrow.vector.ipc.ArrowFileWriter;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ArrowTest {
  private final BufferAllocator allocator = new RootAllocator();
  private final Arena arena = Arena.ofShared();

  @AfterEach
  void nothingLeaks() {
    arena.close();
    allocator.close();
  }

  @Test
  void memoryIsSharedBothWays() {
    try (Float8Vector vector =
        (Float8Vector) ArrowVectors.toVector("x", Nd.linspace(0, 3, 4), allocator)) {
      NdArray array = ArrowColumn.of(vector, arena).values();
      vector.set(0, 7.5);
      array.at(3).set(-1.0);
      assertThat(array.toDoubleArray()).containsExactly(7.5, 1, 2, -1);
      assertThat(vector.get(3)).isEqualTo(-1);
      assertThat(array.to(MemorySegment.class).address()).isEqualTo(vector.getDataBufferAddress());
    }
  }

  @Test
  void anArrayOutlivesItsVectorButNotItsArena() {
    NdArray array;
    try (Arena brief = Arena.ofShared()) {
      try (FieldVector vector = ArrowVectors.toVector("x", Nd.arange(100_000), allocator)) {
        array = ArrowColumn.of(vector, brief).values();
      }
      assertThat(array.max().toLong()).isEqualTo(99_999);
    }
    assertThatThrownBy(() -> array.sum().toLong()).isInstanceOf(IllegalStateException.class);
  }

  @Test
  void everyScalarDtypeAndShapeComesBack() {
    for (DType dtype : DType.numbers().stream().filter(DType::isScalar).toList()) {
      for (long[] shape : new long[][] {{0}, {13}, {5000, 3}, {2, 3, 5}}) {
        NdArray array = RandomKey.of(1).integers(0, 3, shape).astype(dtype);
        try (FieldVector vector = ArrowVectors.toVector("x", array, allocator)) {
          NdArray back = ArrowColumn.of(vector, arena).values();
          assertThat(back.dtype() == dtype && Nd.arrayEqual(back, array)).as("%s", array).isTrue();
        }
      }
    }
  }

  @Test
  void nullsAreNeverSilent() {
    NdArray values = Nd.arange(6).reshape(3, 2);
    try (FixedSizeListVector vector =
        (FixedSizeListVector)
            ArrowVectors.toVector("pairs", values, values.notEqual(1), allocator)) {
      vector.setNull(2);
      ArrowColumn column = ArrowColumn.of(vector, arena);
      assertThatIllegalArgumentException()
          .isThrownBy(column::values)
          .withMessageContaining("'pairs' has 3 nulls");
      assertThat(column.valid().toBooleanArray())
          .containsExactly(true, false, true, true, false, false);
      assertThat(column.valuesOr(-1).toLongArray()).containsExactly(0, -1, 2, 3, -1, -1);
      assertThat(Nd.nansum(column.valuesOrNaN()).toDouble()).isEqualTo(5);
    }
  }

  @Test
  void aFileIsReadFromAllItsBatches(@TempDir Path folder) throws IOException {
    Path file = folder.resolve("t.arrow");
    try (IntVector numbers = new IntVector("n", allocator);
        VarCharVector names = new VarCharVector("name", allocator);
        VectorSchemaRoot batch = VectorSchemaRoot.of(numbers, names);
        ArrowFileWriter writer =
            new ArrowFileWriter(
                batch,
                null,
                FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE))) {
      for (int rows = 1; rows <= 2; rows++) {
        numbers.setSafe(0, 10 * rows);
        batch.setRowCount(rows);
        writer.writeBatch();
      }
    }
    NamedArrays table = ArrowFiles.read(file);
    assertThat(table.get("n").format()).isEqualTo("[10. 20. nan]");
    assertThatThrownBy(() -> table.get("name"))
        .isInstanceOf(DTypeException.class)
        .hasMessageContaining("Utf8");
    Files.write(file, Arrays.copyOf(Files.readAllBytes(file), 100));
    assertThatThrownBy(() -> ArrowFiles.read(file))
        .isInstanceOf(FileFormatException.class)
        .hasMessageContaining("t.arrow");
  }
}
