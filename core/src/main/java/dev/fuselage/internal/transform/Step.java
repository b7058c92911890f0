package dev.fuselage.internal.transform;

import dev.fuselage.NdArray;
import dev.fuselage.internal.array.Fields;
import dev.fuselage.internal.graph.Definition;
import dev.fuselage.internal.graph.Node;
import dev.fuselage.internal.graph.View;
import dev.fuselage.internal.memory.Layout;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One node of a trace, as a {@link Rule} sees it. All its arrays have one field, and so are real.
 */
final class Step {
  private final Node node;
  private final Definition definition;
  private final List<View> reads;
  private final BitSet active;
  private final Masking masking;

  /** The views through which later steps read the node; null if they are not known. */
  private final @Nullable List<View> uses;

  Step(Node node, Definition definition, BitSet active, Masking masking) {
    this(node, definition, active, masking, null);
  }

  private Step(
      Node node, Definition definition, BitSet active, Masking masking, @Nullable List<View> uses) {
    this.uses = uses;
    this.node = node;
    this.definition = definition;
    this.reads = definition.reads();
    this.active = active;
    this.masking = masking;
  }

  Node node() {
    return node;
  }

  Definition definition() {
    return definition;
  }

  /** What the definition reads; operands are numbered as these are. */
  List<View> reads() {
    return reads;
  }

  NdArray operand(int index) {
    return Fields.arrayOf(reads.get(index));
  }

  List<NdArray> operands() {
    return Fields.arraysOf(reads);
  }

  /** Each field of the node, or each output of a call. */
  List<View> outputs() {
    return Fields.outputsOf(node, definition);
  }

  List<NdArray> results() {
    return Fields.arraysOf(outputs());
  }

  /** Whether an operand varies with what is differentiated, and matters to the results. */
  boolean isActive(int operand) {
    return active.get(operand);
  }

  BitSet active() {
    return (BitSet) active.clone();
  }

  /** Which zeros the derivatives that the rule is given may hold. */
  Masking masking() {
    return masking;
  }

  Step with(Masking other) {
    return new Step(node, definition, active, other, uses);
  }

  Step withActive(BitSet operands) {
    return new Step(node, definition, operands, masking, uses);
  }

  Step readThrough(List<View> views) {
    return new Step(node, definition, active, masking, views);
  }

  /**
   * Whether an output's derivative is needed only at the first {@code count} positions of every
   * {@code period}, as for the first columns of a matrix.
   */
  boolean needsOnlyFirst(int output, long count, long period) {
    if (uses == null) {
      return false;
    }
    List<View> all = outputs();
    return uses.stream()
        .allMatch(
            use ->
                use.positionsIn(all.get(output)) instanceof Layout positions
                    ? areAmongFirst(positions, count, period)
                    : all.stream().anyMatch(other -> use.positionsIn(other) != null));
  }

  private static boolean areAmongFirst(Layout positions, long count, long period) {
    long[] steps = Arrays.stream(positions.strides()).map(stride -> stride % period).toArray();
    Layout within = new Layout(positions.shape(), steps, positions.offset() % period);
    return within.lowest() >= 0 && within.highest() < count;
  }

  /** The cotangent of an operand, which broadcasts to its shape. */
  Contribution contribution(int operand, NdArray values) {
    return new Contribution(operand, reads.get(operand).layout(), values);
  }

  /** The cotangents of the first operands, less those that are null or not active. */
  List<Contribution> contributions(List<? extends @Nullable NdArray> cotangents) {
    List<Contribution> all = new ArrayList<>();
    for (int i = 0; i < cotangents.size(); i++) {
      if (isActive(i) && cotangents.get(i) instanceof NdArray values) {
        all.add(contribution(i, values));
      }
    }
    return all;
  }
}
