package dev.fuselage.spark;

import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.Ufunc;
import dev.fuselage.io.Npy;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.util.Optional;
import java.util.stream.Stream;

/** Combines the totals of batches and of partitions, which travel as .npy bytes. */
record Totals(Ufunc operator) implements Serializable {
  Totals {
    if (operator.arity() != 2) {
      throw new IllegalArgumentException(
          "a reduction needs an operator of 2 arguments, unlike " + operator.name());
    }
  }

  Optional<NdArray> combine(Stream<NdArray> totals) {
    return totals.reduce(
        (earlier, later) ->
            Batch.onTaskCores(() -> operator.reduce(Nd.stack(earlier, later), 0).eval()));
  }

  static byte[] pack(NdArray total) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try {
      Npy.save(bytes, total);
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
    return bytes.toByteArray();
  }

  static NdArray unpack(byte[] bytes) {
    try {
      return Npy.load(new ByteArrayInputStream(bytes));
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
  }
}
