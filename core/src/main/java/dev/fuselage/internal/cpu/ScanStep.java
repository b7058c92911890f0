package dev.fuselage.internal.cpu;

import dev.fuselage.internal.cpu.code.Frame;
import dev.fuselage.internal.cpu.code.Mode;
import dev.fuselage.internal.cpu.code.Pipeline;
import dev.fuselage.internal.cpu.tile.Tiling;
import dev.fuselage.internal.graph.Combiner;
import dev.fuselage.internal.graph.Fold;
import dev.fuselage.internal.plan.Lists;
import dev.fuselage.internal.plan.Producer;
import dev.fuselage.internal.scalar.FunctionBuilder;
import dev.fuselage.internal.scalar.ScalarType;
import dev.fuselage.internal.scalar.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * The function that folds one more element of a scan. Its parameters are the producer's, the fold's
 * counts, whether the line has started, and the tuple so far.
 */
final class ScanStep {
  private ScanStep() {}

  /**
   * The step's code. Its outputs are the fold's results, or none for {@code lastOnly}.
   *
   * <p>Where the lanes run along the line, each hands the flag and the tuple to the next. Otherwise
   * each lane is a line of its own, and the caller sets the flag.
   */
  static Pipeline of(
      Producer producer, Fold fold, boolean lastOnly, Tiling tiling, boolean alongLine) {
    FunctionBuilder builder = new FunctionBuilder();
    List<Value> values = Producers.begin(builder, producer);
    List<Value> counts = Finisher.counts(fold, builder);
    Value started = builder.parameter(ScalarType.BOOL);
    List<Value> next =
        combine(fold.combiner(), started, builder.parameters(fold.combiner().types()), values);
    List<Value> results =
        new ArrayList<>(
            lastOnly ? List.of() : builder.inline(fold.finish(), Lists.concat(next, counts)));
    if (alongLine) {
      results.add(builder.constant(true));
    }
    results.addAll(next);
    List<Mode> modes = Producers.modes(tiling, producer, counts.size(), Mode.UNIFORM);
    modes.add(alongLine ? Mode.CARRIED : Mode.UNIFORM);
    modes.addAll(Collections.nCopies(next.size(), alongLine ? Mode.CARRIED : Mode.ACCUMULATED));
    return Pipeline.of(builder.build(results), modes);
  }

  /** Binds the registers after the producer's, and gives the number of the first output's. */
  static int bind(Frame frame, Producer producer, Fold fold, boolean[] started, Object[] tuples) {
    int flag = producer.inputs().size() + fold.counts().size();
    Finisher.bindCounts(fold, frame, producer.inputs().size());
    frame.bind(flag, started, 0);
    frame.bindAll(flag + 1, tuples);
    return flag + 1 + tuples.length;
  }

  /** The combination if {@code started}, and otherwise {@code later} alone. */
  static List<Value> combine(
      Combiner combiner, Value started, List<Value> earlier, List<Value> later) {
    List<Value> combined =
        started
            .builder()
            .inline(combiner.function(), Lists.concat(earlier, later), started, table -> table);
    List<Value> next = new ArrayList<>();
    for (int i = 0; i < later.size(); i++) {
      next.add(started.select(combined.get(i), later.get(i)));
    }
    return next;
  }
}
