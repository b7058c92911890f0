package dev.fuselage.internal.transform;

import dev.fuselage.NdArray;
import dev.fuselage.internal.array.Fields;
import dev.fuselage.internal.graph.Definition;
import dev.fuselage.internal.graph.Node;
import dev.fuselage.internal.graph.View;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Concatenations, padding and writes to slices. An element belongs to the last piece that has it.
 */
record AssembleRule(Definition.Assemble assemble) implements Rule {
  @Override
  public Masking masking(Step step) {
    boolean hasConstants =
        IntStream.range(0, step.reads().size())
            .anyMatch(i -> !step.isActive(i) && step.reads().get(i).type().isFloat());
    return hasConstants || overlaps(step) ? Masking.UNREAD : Masking.NONE;
  }

  @Override
  public List<@Nullable NdArray> tangents(Step step, List<@Nullable NdArray> operands) {
    List<Definition.Piece> pieces = new ArrayList<>();
    int operand = 0;
    for (Definition.Piece piece : assemble.pieces()) {
      List<View> values = new ArrayList<>();
      for (View value : piece.values()) {
        values.add(
            operands.get(operand++) instanceof NdArray tangent
                ? Fields.viewsOf(tangent).getFirst()
                : View.constant(value.type(), 0, value.layout().shape()));
      }
      pieces.add(new Definition.Piece(values, piece.places()));
    }
    List<View> places = places(step.node(), assemble);
    if (!step.active().stream().allMatch(i -> FloatViews.readsAsWritten(places.get(i)))) {
      throw FloatViews.reinterpretation();
    }
    Node node = step.node();
    Node tangent = node.redefined(node.size(), new Definition.Assemble(pieces));
    return new ArrayList<>(Fields.arraysOf(tangent.fields(new long[] {node.size()})));
  }

  @Override
  public List<Contribution> cotangents(Step step, List<@Nullable NdArray> results) {
    List<View> places = places(step.node(), assemble);
    boolean overlaps = overlaps(step);
    Tangent remaining = new Tangent(step.outputs(), results, step.masking());
    List<Contribution> contributions = new ArrayList<>();
    int first = step.active().nextSetBit(0);
    for (int i = places.size() - 1; i >= first; i--) {
      View place = places.get(i);
      if (step.isActive(i) && !FloatViews.readsAsWritten(place)) {
        throw FloatViews.reinterpretation();
      }
      if (step.isActive(i) && remaining.at(place) instanceof NdArray share) {
        contributions.add(step.contribution(i, share));
      }
      if (overlaps && i > first) {
        remaining = remaining.without(place);
      }
    }
    return contributions;
  }

  /** Where each operand goes. */
  static List<View> places(Node node, Definition.Assemble assemble) {
    List<View> places = new ArrayList<>();
    for (Definition.Piece piece : assemble.pieces()) {
      for (int i = 0; i < piece.places().size(); i++) {
        places.add(new View(node, piece.values().get(i).type(), piece.places().get(i)));
      }
    }
    return places;
  }

  /** The pieces cover the node, so they overlap just if they have more bytes than its fields. */
  private static boolean overlaps(Step step) {
    return bytesOf(step.reads()) > bytesOf(step.outputs());
  }

  private static long bytesOf(List<View> views) {
    return views.stream().mapToLong(view -> view.layout().size() * view.type().byteSize()).sum();
  }
}
