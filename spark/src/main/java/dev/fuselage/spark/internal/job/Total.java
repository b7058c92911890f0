package dev.fuselage.spark.internal.job;

import dev.fuselage.Axes;
import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.Ufunc;
import dev.fuselage.io.Npy;
import dev.fuselage.type.DType;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.Optional;
import org.apache.spark.sql.catalyst.util.MathUtils;
import org.jspecify.annotations.Nullable;

/** The running total of a partition's batches, or of the partitions. It travels as .npy bytes. */
public final class Total {
  private final Ufunc operator;
  private final boolean ansi;
  private @Nullable NdArray value;

  public Total(Job.Reduction job) {
    this.operator = job.operator();
    this.ansi = job.kernel().ansi();
  }

  /** Takes in an array whose first axis runs over rows. */
  public void add(NdArray rows) {
    long[] shape = Arrays.copyOfRange(rows.shape(), 1, rows.ndim());
    if (value != null && !Arrays.equals(value.shape(), shape)) {
      throw new IllegalArgumentException(
          "rows of shapes %s and %s cannot be reduced together"
              .formatted(Arrays.toString(value.shape()), Arrays.toString(shape)));
    }
    if (ansi && operator == Ufunc.ADD && rows.dtype().kind() == DType.Kind.SIGNED) {
      value = Nd.wrap(exactSums(rows)).reshape(shape);
    } else {
      NdArray later = reduce(rows);
      value = (value == null ? later : reduce(Nd.stack(value, later))).eval();
    }
  }

  public void addPacked(byte[] total) {
    try {
      add(Nd.stack(Npy.load(new ByteArrayInputStream(total))));
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
  }

  public Optional<NdArray> value() {
    return Optional.ofNullable(value);
  }

  public Optional<byte[]> packed() {
    return value().map(Total::pack);
  }

  private NdArray reduce(NdArray rows) {
    // SQL's sum of floats is a double.
    return operator == Ufunc.ADD && rows.dtype().isFloat()
        ? operator.reduce(rows, Axes.of(0), DType.FLOAT64)
        : operator.reduce(rows, 0);
  }

  /** Adds row by row, since SQL throws as soon as its running sum overflows. */
  private long[] exactSums(NdArray rows) {
    long[] terms = rows.toLongArray();
    long[] sums =
        value == null ? new long[(int) (terms.length / rows.shape(0))] : value.toLongArray();
    for (int start = 0; start < terms.length; start += sums.length) {
      for (int i = 0; i < sums.length; i++) {
        sums[i] = MathUtils.addExact(sums[i], terms[start + i]);
      }
    }
    return sums;
  }

  private static byte[] pack(NdArray total) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try {
      Npy.save(bytes, total);
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
    return bytes.toByteArray();
  }
}
