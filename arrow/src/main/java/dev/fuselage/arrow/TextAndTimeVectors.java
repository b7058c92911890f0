package dev.fuselage.arrow;

import dev.fuselage.NdArray;
import dev.fuselage.arrow.internal.column.ArrowTypes;
import dev.fuselage.io.TextColumn;
import dev.fuselage.io.TimeColumn;
import dev.fuselage.type.DType;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.Arrays;
import java.util.List;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VariableWidthFieldVector;
import org.apache.arrow.vector.types.DateUnit;
import org.apache.arrow.vector.types.TimeUnit;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.Field;

/** A table's columns of text and times as vectors. */
final class TextAndTimeVectors {
  private TextAndTimeVectors() {}

  static FieldVector of(String name, TextColumn text, BufferAllocator allocator) {
    List<byte[]> labels =
        text.labels().stream().map(label -> label.getBytes(StandardCharsets.UTF_8)).toList();
    int[] codes = text.codes().toIntArray();
    long bytes = Arrays.stream(codes).mapToLong(c -> c < 0 ? 0 : labels.get(c).length).sum();
    // Arrow rounds an allocation up to a power of two, which must still be an int.
    ArrowType type = bytes > 1 << 30 ? ArrowType.LargeUtf8.INSTANCE : ArrowType.Utf8.INSTANCE;
    var vector = (VariableWidthFieldVector) Field.nullable(name, type).createVector(allocator);
    try {
      vector.allocateNew(bytes, codes.length);
      for (int row = 0; row < codes.length; row++) {
        if (codes[row] >= 0) {
          vector.setSafe(row, labels.get(codes[row]));
        }
      }
      vector.setValueCount(codes.length);
    } catch (RuntimeException failure) {
      vector.close();
      throw failure;
    }
    return vector;
  }

  static FieldVector of(String name, TimeColumn times, BufferAllocator allocator) {
    NdArray valid = times.gaps().logicalNot();
    if (times.type() == LocalDate.class) {
      NdArray days = times.counts().astype(DType.INT32);
      if (days.notEqual(times.counts()).logicalAnd(valid).any().toBoolean()) {
        throw new IllegalArgumentException("column '" + name + "' has dates beyond Arrow's date32");
      }
      return ArrowVectors.toVector(
          Field.nullable(name, new ArrowType.Date(DateUnit.DAY)), days, valid, allocator);
    }
    ChronoUnit unit = times.unit() == ChronoUnit.DAYS ? ChronoUnit.SECONDS : times.unit();
    ArrowType type =
        new ArrowType.Timestamp(
            TimeUnit.values()[ArrowTypes.TIME_UNITS.indexOf(unit)],
            times.type() == Instant.class ? "UTC" : null);
    return ArrowVectors.toVector(Field.nullable(name, type), times.counts(unit), valid, allocator);
  }
}
