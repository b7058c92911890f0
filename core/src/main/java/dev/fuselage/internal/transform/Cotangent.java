package dev.fuselage.internal.transform;

import dev.fuselage.NdArray;
import dev.fuselage.internal.array.Fields;
import dev.fuselage.internal.graph.View;
import dev.fuselage.internal.memory.Layout;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The cotangent of one node, which is gathered from all the views that read the node. */
final class Cotangent {
  private final Map<View, NdArray> terms = new LinkedHashMap<>();
  private Masking masking = Masking.NONE;

  /** The values broadcast to the view's shape. */
  void add(View view, NdArray values, Masking zeros) {
    terms.merge(view, values, NdArray::add);
    masking = masking.and(zeros);
  }

  /** Which zeros the {@link #totals} may hold, once those have been asked for. */
  Masking masking() {
    return masking;
  }

  /** The cotangent of each of the node's outputs. */
  List<@Nullable NdArray> totals(List<View> outputs) {
    List<List<Term>> byOutput = new ArrayList<>();
    outputs.forEach(_ -> byOutput.add(new ArrayList<>()));
    View scalars = FloatViews.scalarsOf(outputs.getFirst().node());
    List<Term> acrossOutputs = new ArrayList<>();
    terms.forEach(
        (view, values) -> {
          for (int i = 0; i < outputs.size(); i++) {
            if (view.positionsIn(outputs.get(i)) instanceof Layout positions) {
              byOutput.get(i).add(Term.of(positions, values));
              return;
            }
          }
          if (!(view.positionsIn(scalars) instanceof Layout positions)) {
            throw FloatViews.reinterpretation();
          }
          acrossOutputs.add(Term.of(positions, values));
        });
    NdArray flat = total(acrossOutputs, scalars);
    List<@Nullable NdArray> totals = new ArrayList<>();
    for (View output : outputs) {
      NdArray share =
          flat != null && output.positionsIn(scalars) instanceof Layout positions
              ? Fields.at(flat, positions)
              : null;
      totals.add(Derivatives.sum(total(byOutput.get(totals.size()), output), share));
    }
    return totals;
  }

  private @Nullable NdArray total(List<Term> all, View output) {
    if (all.isEmpty()) {
      return null;
    }
    if (!all.stream().allMatch(term -> term.covers(output.layout().size()))) {
      masking = masking.and(Masking.UNREAD);
    }
    return Terms.sum(all, output.layout().shape());
  }
}
