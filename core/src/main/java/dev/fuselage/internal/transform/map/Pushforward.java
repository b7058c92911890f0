package dev.fuselage.internal.transform.map;

import dev.fuselage.NdArray;
import dev.fuselage.internal.derivative.Activity;
import dev.fuselage.internal.derivative.Sweeps;
import dev.fuselage.internal.scalar.FunctionBuilder;
import dev.fuselage.internal.scalar.ScalarFunction;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** The tangents of an application's results, from those of its operands and its tables. */
public final class Pushforward {
  private final Application application;
  private final List<@Nullable NdArray> ofOperands;
  private final BitSet varyingOperands;
  private final BitSet varyingTables;

  /** The tables, and then the tangent of each. */
  private final List<NdArray> tables = new ArrayList<>();

  /** A table's tangent has that table's strides. */
  public Pushforward(
      Application application,
      List<@Nullable NdArray> ofOperands,
      List<@Nullable NdArray> ofTables) {
    this.application = application;
    this.ofOperands = ofOperands;
    this.varyingOperands = Application.presentIn(ofOperands);
    this.varyingTables = Application.presentIn(ofTables);
    tables.addAll(application.tables());
    for (int table = 0; table < ofTables.size(); table++) {
      tables.add(Objects.requireNonNullElse(ofTables.get(table), tables.get(table)));
    }
  }

  public List<@Nullable NdArray> ofResults() {
    return derive("tangents", (builder, dual) -> new Formulas(builder, dual.tangents()))
        .map(application.space(), application.inputs(ofOperands), tables);
  }

  /** For a function that adds to a 1-d array, the tangent of that. */
  public NdArray ofSums(NdArray sums) {
    return derive("added tangents", (builder, _) -> new Formula(builder.build(List.of())))
        .addAt(
            sums.dtype(), sums.size(), application.space(), application.inputs(ofOperands), tables);
  }

  private <T> T derive(String name, BiFunction<FunctionBuilder, Sweeps.Dual, T> finish) {
    ScalarFunction function = application.function();
    int count = application.tables().size();
    return application.derive(
        List.of(name, varyingTables, count),
        ofOperands,
        function.parameters(),
        it -> {
          Activity activity = Activity.of(function, varyingOperands, varyingTables);
          return finish.apply(
              it.builder(), it.sweeps().forward(activity, it.seeds(), table -> table + count));
        });
  }
}
