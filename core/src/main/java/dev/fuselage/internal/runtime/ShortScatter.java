package dev.fuselage.internal.runtime;

import dev.fuselage.internal.graph.Combiner;
import dev.fuselage.internal.graph.View;
import dev.fuselage.internal.memory.Buffer;
import dev.fuselage.internal.memory.Element;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.memory.LoopOperands;
import dev.fuselage.internal.memory.Memo;
import dev.fuselage.internal.memory.Region;
import dev.fuselage.internal.plan.Kernel;
import dev.fuselage.internal.plan.Lists;
import dev.fuselage.internal.scalar.ScalarFunction;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes or combines values at computed places, in one short loop. */
public record ShortScatter(
    ShortEvaluation evaluation, Element element, @Nullable Combiner combiner) {

  /** By the function that gives offsets and values, its number of tables, and any combiner's. */
  private static final Memo<List<Object>, ScalarFunction> STORING = new Memo<>(512);

  /**
   * Does so and tells so, unless it takes a plan. The caller has the target to itself, and the
   * views do not read it.
   */
  public boolean tryToRun(View offsets, List<View> values, Buffer target) {
    Layout space = offsets.layout();
    if (space.size() == 0) {
      return true;
    }
    Fusion fusion = Fusion.of(evaluation, Lists.concat(List.of(offsets), values));
    if (fusion == null || (combiner != null && combiner.function().loops())) {
      return false;
    }
    try (HeldSources sources = new HeldSources(null)) {
      LoopOperands operands = fusion.bind(sources, 0);
      if (operands == null) {
        return false;
      }
      List<Region> tables = new ArrayList<>(operands.tables());
      ScalarFunction storing = storing(fusion.function(), tables.size());
      for (Element.Field field : element.fields()) {
        tables.add(new Region(target, field.type(), Layout.SCALAR.shifted(field.offset())));
      }
      operands.setTables(tables);
      evaluation.loops().map(storing, space.shape(), operands);
    }
    fusion.markComputed();
    return true;
  }

  private ScalarFunction storing(ScalarFunction producer, int firstTable) {
    List<Object> key =
        combiner == null
            ? List.of(producer, firstTable)
            : List.of(producer, firstTable, combiner.function());
    return STORING.get(key, () -> Kernel.Scatter.storing(producer, combiner, firstTable));
  }
}
