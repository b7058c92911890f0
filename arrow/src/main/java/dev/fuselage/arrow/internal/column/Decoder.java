package dev.fuselage.arrow.internal.column;

import dev.fuselage.Nd;
import dev.fuselage.internal.columnar.Cells;
import dev.fuselage.internal.columnar.Damage;
import dev.fuselage.internal.columnar.Decimals;
import dev.fuselage.internal.columnar.Fillers;
import dev.fuselage.internal.columnar.Labels;
import dev.fuselage.internal.columnar.Lists;
import dev.fuselage.internal.columnar.Tensors;
import dev.fuselage.type.DType;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.math.BigInteger;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.concurrent.TimeUnit;
import org.apache.arrow.vector.types.DateUnit;
import org.apache.arrow.vector.types.pojo.ArrowType;
import org.apache.arrow.vector.types.pojo.DictionaryEncoding;
import org.apache.arrow.vector.types.pojo.Field;
import org.jspecify.annotations.Nullable;

/**
 * Reads the chunks of one column. Text comes as codes and times as counts, so that batches are
 * joined and dictionaries looked up in one way for all types.
 */
public final class Decoder {
  private final Field column;
  private final Labels labels = new Labels();

  /** Takes the field of the values, which for a dictionary is that of its entries. */
  public Decoder(Field column) {
    this.column = column;
  }

  /** The chunk's cells, which may still have to read its buffers. */
  public Cells decode(Chunk chunk) {
    return decode(column, chunk);
  }

  /** The cells of a chunk of a dictionary's indices. */
  public static Cells indices(DictionaryEncoding encoding, Chunk chunk) {
    return numbers(ArrowTypes.dtypeOf(encoding.getIndexType()), chunk);
  }

  /** The whole column as a table holds it. */
  public Object toColumn(Cells cells, @Nullable Number filler) {
    return switch (ArrowTypes.storageOf(column)) {
      case ArrowType.Utf8 _, ArrowType.LargeUtf8 _, ArrowType.Utf8View _ -> labels.toColumn(cells);
      case ArrowType.Date date when date.getUnit() == DateUnit.DAY ->
          cells.toTimes(ChronoUnit.DAYS, LocalDate.class);
      case ArrowType.Date _ ->
          cells.toTimes(
              ChronoUnit.MILLIS, hasTimesOfDay(cells) ? LocalDateTime.class : LocalDate.class);
      case ArrowType.Timestamp stamp ->
          cells.toTimes(
              ArrowTypes.TIME_UNITS.get(stamp.getUnit().ordinal()),
              stamp.getTimezone() == null || stamp.getTimezone().isEmpty()
                  ? LocalDateTime.class
                  : Instant.class);
      default -> Fillers.fill(cells, filler);
    };
  }

  private Cells decode(Field field, Chunk chunk) {
    return switch (ArrowTypes.storageOf(field)) {
      case ArrowType.Null _ -> Cells.nulls(DType.FLOAT64, chunk.length());
      case ArrowType.Bool _ -> new Cells(chunk.bits(1), chunk.valid());
      case ArrowType.Decimal type -> decimals(type, chunk);
      case ArrowType.Date date ->
          numbers(date.getUnit() == DateUnit.DAY ? DType.INT32 : DType.INT64, chunk);
      case ArrowType.Timestamp _ -> numbers(DType.INT64, chunk);
      case ArrowType.Utf8 _ -> new Strings(chunk, labels).byOffsets(false);
      case ArrowType.LargeUtf8 _ -> new Strings(chunk, labels).byOffsets(true);
      case ArrowType.Utf8View _ -> new Strings(chunk, labels).byViews();
      case ArrowType.List _ -> lists(field, chunk, false);
      case ArrowType.LargeList _ -> lists(field, chunk, true);
      case ArrowType.FixedSizeList type ->
          Tensors.shaped(
              items(field, chunk)
                  .grouped(0, chunk.length(), type.getListSize())
                  .onlyIn(chunk.valid()),
              field.getMetadata());
      case ArrowType type -> numbers(ArrowTypes.dtypeOf(type), chunk);
    };
  }

  private Cells items(Field list, Chunk chunk) {
    return decode(list.getChildren().getFirst(), chunk.children().getFirst());
  }

  private Cells lists(Field field, Chunk chunk, boolean large) {
    return Lists.of(items(field, chunk), chunk.shortLength(), chunk::isNull, chunk.offsets(large));
  }

  private static Cells numbers(DType dtype, Chunk chunk) {
    MemorySegment data = chunk.items(1, chunk.length(), dtype.byteSize());
    return new Cells(Nd.wrap(data, dtype, chunk.length()), chunk.valid());
  }

  private static Cells decimals(ArrowType.Decimal type, Chunk chunk) {
    int width = type.getBitWidth() / Byte.SIZE;
    if (width < Integer.BYTES || width > 4 * Long.BYTES) {
      throw new Damage("its decimals have " + type.getBitWidth() + " bits");
    }
    MemorySegment data = chunk.items(1, chunk.length(), width);
    byte[] bigEndian = new byte[width];
    return new Cells(
        Decimals.of(
            chunk.shortLength(),
            type.getScale(),
            chunk::isNull,
            row -> {
              for (int i = 0; i < width; i++) {
                bigEndian[i] = data.get(ValueLayout.JAVA_BYTE, (row + 1L) * width - 1 - i);
              }
              return new BigInteger(bigEndian);
            }),
        chunk.valid());
  }

  /** The format forbids them in date64, but some writers keep them there. */
  private static boolean hasTimesOfDay(Cells millis) {
    return millis
        .values()
        .mod(TimeUnit.DAYS.toMillis(1))
        .notEqual(0)
        .logicalAnd(millis.mask())
        .any()
        .toBoolean();
  }
}
