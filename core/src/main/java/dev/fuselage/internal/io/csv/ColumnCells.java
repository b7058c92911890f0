package dev.fuselage.internal.io.csv;

import dev.fuselage.Index;
import dev.fuselage.NdArray;
import dev.fuselage.error.DTypeException;
import dev.fuselage.internal.io.Excerpts;
import dev.fuselage.internal.io.table.Column;
import dev.fuselage.internal.io.table.IsoTimes;
import dev.fuselage.internal.io.table.Moment;
import dev.fuselage.internal.io.table.Texts;
import dev.fuselage.internal.io.table.Times;
import dev.fuselage.internal.memory.Shapes;
import dev.fuselage.type.DType;
import java.math.BigDecimal;
import java.util.function.DoubleFunction;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** The cells that are written for a column, a block of rows at a time. */
@FunctionalInterface
interface ColumnCells {
  /** The cells of these rows, counted from the first of them. A gap is null. */
  IntFunction<@Nullable String> block(long start, int length);

  static ColumnCells ofTexts(Texts texts, String delimiter) {
    String[] cells =
        texts.labels().stream()
            .map(label -> Formulas.defuseCell(label, delimiter))
            .toArray(String[]::new);
    int[] codes = texts.codes();
    return (start, _) ->
        row -> codes[(int) start + row] == Texts.GAP ? null : cells[codes[(int) start + row]];
  }

  static ColumnCells ofTimes(Times times) {
    return (start, _) ->
        row ->
            times.get((int) start + row) instanceof Moment time
                ? IsoTimes.format(time, times.unit())
                : null;
  }

  static ColumnCells ofNumbers(Column column, DoubleFunction<@Nullable String> floats) {
    NdArray array = column.numbers();
    if (!array.dtype().isScalar() || array.ndim() != 1) {
      throw new DTypeException(
          "column %s is %s of shape %s, but a cell holds one real number; give each part a column"
              .formatted(
                  Excerpts.quote(column.name()), array.dtype(), Shapes.format(array.shape())));
    }
    return (start, length) -> {
      NdArray block = array.slice(Index.range(start, start + length));
      if (array.dtype().isFloat()) {
        double[] values = block.astype(DType.FLOAT64).toDoubleArray();
        return row -> floats.apply(values[row]);
      }
      long[] values = block.astype(DType.INT64).toLongArray();
      return array.dtype().equals(DType.UINT64)
          ? row -> Long.toUnsignedString(values[row])
          : row -> Long.toString(values[row]);
    };
  }

  /**
   * The fewest digits that give the number back, and null for NaN.
   *
   * @param showsMark whether {@code 1.250}, whose mark could group thousands, gets one more zero
   */
  static @Nullable String ofFloat(double value, char decimal, boolean showsMark) {
    if (!Double.isFinite(value)) {
      return Double.isNaN(value) ? null : value < 0 ? "-inf" : "inf";
    }
    String text = Double.toString(value);
    double size = Math.abs(value);
    if (size >= 1e7 && size < 1e15) {
      String plain = new BigDecimal(text).toPlainString();
      text = plain.contains(".") ? plain : plain + ".0";
    } else if (showsMark && size >= 1 && size < 1000 && text.indexOf('.') == text.length() - 4) {
      text += "0";
    }
    return text.replace('.', decimal);
  }
}
