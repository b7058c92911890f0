package dev.fuselage.arrow;

import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.arrow.internal.column.ArrowTypes;
import dev.fuselage.arrow.internal.column.Chunk;
import dev.fuselage.arrow.internal.column.Decoder;
import dev.fuselage.error.DTypeException;
import dev.fuselage.internal.columnar.Cells;
import dev.fuselage.internal.columnar.NoArrayForm;
import java.lang.foreign.Arena;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.types.pojo.Field;

/**
 * An Arrow vector as arrays. Numbers share its memory; booleans, which Arrow packs as bits, are
 * unpacked lazily. Each list of one length adds an axis, and a {@code fixed_shape_tensor} its own.
 * Decimals are copied, as float64, or as int64 if their scale is 0.
 *
 * {@snippet :
 * try (var allocator = new org.apache.arrow.memory.RootAllocator();
 *     var vector = ArrowVectors.toVector("x", Nd.arange(4), allocator);
 *     var arena = Arena.ofShared()) {
 *   assert ArrowColumn.of(vector, arena).values().sum().toLong() == 6;
 * }
 * }
 */
public final class ArrowColumn {
  private final String name;
  private final Cells cells;

  private ArrowColumn(String name, Cells cells) {
    this.name = name;
    this.cells = cells;
  }

  /**
   * Holds on to the vector's memory until the arena closes, even if the vector closes first. After
   * that, whatever still has to read the memory throws.
   *
   * @throws DTypeException if it holds neither numbers nor booleans
   */
  public static ArrowColumn of(FieldVector vector, Arena arena) {
    Field field = vector.getField();
    if (field.getDictionary() != null) {
      throw new DTypeException(
          "the Arrow column '%s' holds dictionary codes; read it through ArrowVectors.table"
              .formatted(vector.getName()));
    }
    try {
      ArrowTypes.requireNumbers(field, "ArrowVectors.table");
      return new ArrowColumn(vector.getName(), new Decoder(field).decode(Chunk.of(vector, arena)));
    } catch (NoArrayForm unsupported) {
      throw unsupported.in("Arrow", vector.getName());
    }
  }

  /**
   * The values. Writes to numbers reach the vector.
   *
   * @throws IllegalArgumentException if some are null
   */
  public NdArray values() {
    if (cells.valid() != null) {
      throw new IllegalArgumentException(
          "the Arrow column '"
              + name
              + "' has "
              + valid().logicalNot().sum().toLong()
              + " nulls; use valuesOrNaN(), or valuesOr(filler) with valid()");
    }
    return cells.values();
  }

  /** The values, with {@code filler} for each null. Integers become float64 if it is a float. */
  public NdArray valuesOr(Object filler) {
    return Nd.where(valid(), cells.values(), filler);
  }

  /** The values as they are if none is null, and otherwise floats with NaN for each null. */
  public NdArray valuesOrNaN() {
    return cells.orNaN();
  }

  /** The mask of the values that are not null. */
  public NdArray valid() {
    return cells.mask();
  }
}
