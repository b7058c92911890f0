package dev.fuselage.parquet;

import dev.fuselage.Nd;
import dev.fuselage.internal.columnar.Cells;
import dev.fuselage.internal.columnar.Decimals;
import dev.fuselage.internal.columnar.Fillers;
import dev.fuselage.internal.columnar.Labels;
import dev.fuselage.internal.columnar.NoArrayForm;
import dev.fuselage.io.Table;
import dev.fuselage.type.DType;
import dev.hardwood.metadata.LogicalType;
import dev.hardwood.metadata.PhysicalType;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import org.jspecify.annotations.Nullable;

/**
 * The type of a column's values.
 *
 * @param dtype that of its cells, which are codes for text and counts for times
 */
record ValueType(
    PhysicalType physical, @Nullable LogicalType logical, Table.Kind kind, DType dtype) {

  static ValueType of(PhysicalType physical, @Nullable LogicalType logical) {
    Table.Kind kind =
        switch (logical) {
          case LogicalType.StringType _, LogicalType.EnumType _, LogicalType.JsonType _ ->
              Table.Kind.TEXT;
          case LogicalType.DateType _, LogicalType.TimestampType _ -> Table.Kind.TIMES;
          case null, default ->
              physical == PhysicalType.INT96 ? Table.Kind.TIMES : Table.Kind.NUMBERS;
        };
    DType dtype = kind == Table.Kind.TEXT ? DType.INT32 : dtypeOf(physical, logical);
    // The dtype says all that these do, and writers differ in whether they state them.
    boolean isPlain = logical instanceof LogicalType.IntType;
    return new ValueType(physical, isPlain ? null : logical, kind, dtype);
  }

  Cells noRows() {
    return new Cells(
        physical == PhysicalType.INT96 ? Nd.zeros(dtype, 0, 3) : Nd.zeros(dtype, 0), null);
  }

  /** The whole column as a table holds it. */
  Object toColumn(Cells cells, Labels labels, @Nullable Number filler) {
    return switch (kind) {
      case TEXT -> labels.toColumn(cells);
      case TIMES ->
          switch (logical) {
            case LogicalType.DateType _ -> cells.toTimes(ChronoUnit.DAYS, LocalDate.class);
            case LogicalType.TimestampType stamp ->
                cells.toTimes(
                    ChronoUnit.valueOf(stamp.unit().name()),
                    stamp.isAdjustedToUTC() ? Instant.class : LocalDateTime.class);
            case null, default -> Int96.toTimes(cells);
          };
      case NUMBERS, UNSUPPORTED -> Fillers.fill(cells, filler).eval();
    };
  }

  private static DType dtypeOf(PhysicalType physical, @Nullable LogicalType logical) {
    return switch (logical) {
      case LogicalType.IntType type ->
          DType.named((type.isSigned() ? "int" : "uint") + type.bitWidth());
      case LogicalType.DecimalType type -> Decimals.dtype(type.scale());
      case LogicalType.Float16Type _ -> DType.FLOAT16;
      case LogicalType.NullType _ -> DType.FLOAT64;
      case LogicalType.DateType _, LogicalType.TimestampType _ -> DType.INT64;
      case null ->
          switch (physical) {
            case BOOLEAN -> DType.BOOL;
            case INT32, INT96 -> DType.INT32;
            case INT64 -> DType.INT64;
            case FLOAT -> DType.FLOAT32;
            case DOUBLE -> DType.FLOAT64;
            case BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY -> throw new NoArrayForm("binary data");
          };
      default -> throw new NoArrayForm(logical.toString());
    };
  }
}
