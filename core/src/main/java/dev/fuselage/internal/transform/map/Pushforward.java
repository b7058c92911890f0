package dev.fuselage.internal.transform.map;

import dev.fuselage.NdArray;
import dev.fuselage.internal.derivative.Activity;
import dev.fuselage.internal.graph.Definition;
import dev.fuselage.internal.scalar.FunctionBuilder;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.ScalarType;
import dev.fuselage.internal.scalar.Value;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.Supplier;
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
    return cached(List.of("tangents"), () -> derive(application, Formulas::new))
        .map(application.space(), application.inputs(ofOperands), tables);
  }

  /** For the function of a {@link Definition.AddAt}, the tangent of its sums. */
  public NdArray ofSums(Definition.AddAt definition) {
    return cached(List.of(definition.transpose()), () -> additions(definition.transpose()))
        .sums(
            definition.zeros().layout().size(),
            application.space(),
            application.inputs(ofOperands),
            tables);
  }

  private Additions additions(ScalarFunction transpose) {
    int count = application.tables().size();
    ScalarFunction moved =
        ScalarFunction.of(
            transpose.parameters(),
            (f, x) ->
                f.inline(
                    transpose, x, f.constant(true), table -> table < count ? table : 2 * count));
    ScalarType type = transpose.resultTypes().getFirst();
    return new Additions(
        derive(application, (builder, _) -> builder.build(List.of())),
        derive(
            application.of(moved, application.tables()),
            (builder, tangents) ->
                builder.build(
                    List.of(
                        Objects.requireNonNullElse(
                            tangents.getFirst(), builder.constant(type, 0))))),
        2 * count);
  }

  private <T> T cached(List<?> key, Supplier<T> build) {
    return application.cached(List.of(key, varyingTables, tables.size()), ofOperands, build);
  }

  private <T> T derive(
      Application of, BiFunction<FunctionBuilder, List<@Nullable Value>, T> finish) {
    Application.Derivation it = of.derivation(ofOperands, of.function().parameters());
    Activity activity = Activity.of(of.function(), varyingOperands, varyingTables);
    int count = of.tables().size();
    return finish.apply(
        it.builder(), it.sweeps().forward(activity, it.seeds(), table -> table + count).tangents());
  }
}
