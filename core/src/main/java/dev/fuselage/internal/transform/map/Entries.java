package dev.fuselage.internal.transform.map;

import dev.fuselage.NdArray;
import dev.fuselage.internal.derivative.Activity;
import dev.fuselage.internal.derivative.LoadSink;
import dev.fuselage.internal.derivative.LoadSource;
import dev.fuselage.internal.derivative.MaskedProducts;
import dev.fuselage.internal.scalar.AtomicUpdate;
import dev.fuselage.internal.scalar.FunctionBuilder;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.ScalarType;
import dev.fuselage.internal.scalar.Value;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The cotangents of some tables, side by side in one array to which one run of a function adds.
 * Derived functions take the {@link Span#origin} of each table there as their last operands.
 *
 * @param scales the {@link Span#scale} of each
 * @param target the number of that array as a table
 */
record Entries(List<Integer> tables, List<Long> scales, int target, ScalarType type) {

  Additions additions(Application application, List<@Nullable NdArray> ofResults) {
    Activity activity = application.activityOfTables(tables);
    List<ScalarType> types = application.function().resultTypes();
    return new Additions(
        adding(application.derivation(ofResults, types), activity),
        transpose(application.derivation(ofResults, types), activity, application.isMasked()),
        target);
  }

  private ScalarFunction adding(Application.Derivation it, Activity activity) {
    FunctionBuilder builder = it.builder();
    List<Value> origins = originsIn(builder);
    LoadSink sink =
        (load, _) -> {
          Value entry = entry(load.table(), load.offset(), origins);
          builder.atomic(load.guard(), target, entry, AtomicUpdate.ADD, load.amount());
        };
    it.sweeps().reverse(activity, it.seeds(), sink);
    return builder.build(List.of());
  }

  /** The results' tangents when the entries are those of the tables, times their cotangents. */
  private ScalarFunction transpose(Application.Derivation it, Activity activity, boolean isMasked) {
    FunctionBuilder builder = it.builder();
    List<Value> origins = originsIn(builder);
    LoadSource source =
        (table, guard, _, offset) ->
            builder.load(guard, target, type, entry(table, offset, origins));
    List<@Nullable Value> tangents = it.sweeps().forward(activity, source).tangents();
    Value total = builder.constant(type, 0);
    for (int i = 0; i < tangents.size(); i++) {
      if (it.seeds().get(i) instanceof Value seed && tangents.get(i) instanceof Value tangent) {
        Value weight = seed.to(type);
        total =
            total.add(
                isMasked
                    ? MaskedProducts.of(weight, tangent.to(type))
                    : weight.mul(tangent.to(type)));
      }
    }
    return builder.build(List.of(total));
  }

  private List<Value> originsIn(FunctionBuilder builder) {
    return builder.parameters(Collections.nCopies(tables.size(), ScalarType.I64));
  }

  private Value entry(int table, Value offset, List<Value> origins) {
    int index = tables.indexOf(table);
    return offset.mul(scales.get(index)).add(origins.get(index));
  }
}
