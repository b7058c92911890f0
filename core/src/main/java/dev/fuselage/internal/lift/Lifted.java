package dev.fuselage.internal.lift;

import dev.fuselage.internal.array.ParallelLoop;
import dev.fuselage.internal.record.ElementCodec;
import dev.fuselage.internal.scalar.ScalarFunction;
import java.util.List;

/** The outcome of lifting. It holds no captured value. */
sealed interface Lifted permits Lifted.Compiled, Refusal {
  /** A lambda that the scalar language can express. */
  sealed interface Compiled extends Lifted {
    /** Those of the function's last parameters. */
    List<Source> scalars();

    List<Tables.Entry> tables();
  }

  /** A lambda that is called for its result. */
  record Mapping(
      ScalarFunction function,
      ElementCodec<?> result,
      List<Source> scalars,
      List<Tables.Entry> tables)
      implements Compiled {}

  /** A lambda that is called for its effects. */
  record Body(
      ParallelLoop loop, List<Source> scalars, List<Tables.Entry> tables, List<Update> updates)
      implements Compiled {}
}
