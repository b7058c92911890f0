package dev.fuselage.internal.transform;

import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.internal.array.Fields;
import dev.fuselage.internal.array.Forms;
import dev.fuselage.internal.graph.Definition;
import dev.fuselage.internal.graph.Node;
import dev.fuselage.internal.graph.View;
import dev.fuselage.internal.memory.Element;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A selection by a mask whose count is known. */
record FilterRule(Definition.Filter filter) implements Rule {
  @Override
  public Masking masking(Step step) {
    return Masking.BRANCH;
  }

  @Override
  public List<@Nullable NdArray> tangents(Step step, List<@Nullable NdArray> operands) {
    List<@Nullable NdArray> tangents = new ArrayList<>();
    for (NdArray operand : operands.subList(1, operands.size())) {
      tangents.add(operand == null ? null : selected(operand, step));
    }
    return tangents;
  }

  @Override
  public List<Contribution> cotangents(Step step, List<@Nullable NdArray> results) {
    long[] shape = filter.mask().layout().shape();
    NdArray positions = selected(Forms.positions(shape), step);
    List<@Nullable NdArray> spread = Derivatives.nulls(1);
    for (NdArray result : results) {
      spread.add(
          result == null
              ? null
              : Forms.scatter(
                  Nd.zeros(result.dtype(), shape),
                  positions.mul(result.dtype().byteSize()),
                  result,
                  null));
    }
    return step.contributions(spread);
  }

  private NdArray selected(NdArray values, Step step) {
    List<View> fields = Fields.viewsOf(values);
    Node node =
        new Node(
            Element.of(fields.getFirst().type()),
            step.node().size(),
            new Definition.Filter(filter.mask(), fields));
    return Fields.arrayOf(node.field(0, new long[] {node.size()}));
  }
}
