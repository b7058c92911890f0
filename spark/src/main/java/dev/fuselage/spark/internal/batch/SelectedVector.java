package dev.fuselage.spark.internal.batch;

import java.util.Arrays;
import org.apache.spark.sql.types.Decimal;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.sql.vectorized.ColumnarArray;
import org.apache.spark.sql.vectorized.ColumnarMap;
import org.apache.spark.unsafe.types.CalendarInterval;
import org.apache.spark.unsafe.types.UTF8String;

/** Some rows of another vector, with no copy. */
public final class SelectedVector extends ColumnVector {
  private final ColumnVector whole;
  private final int[] rows;

  public SelectedVector(ColumnVector whole, int[] rows) {
    super(whole.dataType());
    this.whole = whole;
    this.rows = rows;
  }

  /** The whole vector is its reader's to close. */
  @Override
  public void close() {}

  @Override
  public boolean hasNull() {
    return numNulls() > 0;
  }

  @Override
  public int numNulls() {
    return whole.hasNull() ? (int) Arrays.stream(rows).filter(whole::isNullAt).count() : 0;
  }

  /** A field of a struct. An array's elements are reached by {@link #getArray}. */
  @Override
  public ColumnVector getChild(int ordinal) {
    return new SelectedVector(whole.getChild(ordinal), rows);
  }

  @Override
  public Decimal getDecimal(int row, int precision, int scale) {
    return whole.getDecimal(rows[row], precision, scale);
  }

  @Override
  public boolean isNullAt(int row) {
    return whole.isNullAt(rows[row]);
  }

  @Override
  public boolean getBoolean(int row) {
    return whole.getBoolean(rows[row]);
  }

  @Override
  public byte getByte(int row) {
    return whole.getByte(rows[row]);
  }

  @Override
  public short getShort(int row) {
    return whole.getShort(rows[row]);
  }

  @Override
  public int getInt(int row) {
    return whole.getInt(rows[row]);
  }

  @Override
  public long getLong(int row) {
    return whole.getLong(rows[row]);
  }

  @Override
  public float getFloat(int row) {
    return whole.getFloat(rows[row]);
  }

  @Override
  public double getDouble(int row) {
    return whole.getDouble(rows[row]);
  }

  @Override
  public ColumnarArray getArray(int row) {
    return whole.getArray(rows[row]);
  }

  @Override
  public ColumnarMap getMap(int row) {
    return whole.getMap(rows[row]);
  }

  @Override
  public UTF8String getUTF8String(int row) {
    return whole.getUTF8String(rows[row]);
  }

  @Override
  public byte[] getBinary(int row) {
    return whole.getBinary(rows[row]);
  }

  @Override
  public CalendarInterval getInterval(int row) {
    return whole.getInterval(rows[row]);
  }
}
