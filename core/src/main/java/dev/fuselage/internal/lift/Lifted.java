package dev.fuselage.internal.lift;

import dev.fuselage.NdArray;
import dev.fuselage.internal.array.Forms;
import dev.fuselage.internal.record.ElementCodec;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.ufunc.Captures;
import dev.fuselage.type.DType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The outcome of lifting. It holds no captured value. */
sealed interface Lifted permits Lifted.Compiled, Refusal {
  /**
   * A lambda as a function.
   *
   * @param result null if it has none
   */
  record Compiled(
      ScalarFunction function,
      @Nullable ElementCodec<?> result,
      List<Source> scalars,
      List<Tables.Entry> tables,
      List<Update> updates)
      implements Lifted {
    Captures captures(Source.Reader reader) {
      List<NdArray> values = new ArrayList<>(scalars.size());
      for (Source source : scalars) {
        Object value = reader.read(source, Object.class);
        values.add(
            value instanceof NdArray traced
                ? traced
                : Forms.constant(DType.of(value.getClass()), Primitives.bitsOf(value)));
      }
      return new Captures(
          values,
          tables.stream().map(table -> reader.read(table.source(), NdArray.class)).toList(),
          null);
    }
  }
}
