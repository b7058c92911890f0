package dev.fuselage.internal.transform.batch;

import dev.fuselage.NdArray;
import dev.fuselage.internal.array.ArrayHandle;
import dev.fuselage.internal.array.DTypes;
import dev.fuselage.internal.array.Fields;
import dev.fuselage.internal.graph.Definition;
import dev.fuselage.internal.graph.Node;
import dev.fuselage.internal.graph.View;
import dev.fuselage.internal.memory.Element;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.memory.Shapes;
import dev.fuselage.internal.scalar.ScalarFunction;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one node holds in every example. Usually that is one node, with the examples one after
 * another. But an argument has whatever strides it came with, and each result of a call is dense
 * across the examples, so in general it is a few parts that lie anywhere.
 */
final class Examples {
  private final Node one;
  private final long count;
  private final List<Part> parts;
  private @Nullable Part stacked;

  /**
   * Elements that follow one another from byte {@code start} of one example's node.
   *
   * @param layout where they lie in {@code node}, with a first axis for the examples
   */
  record Part(long start, Element element, Node node, Layout layout) {
    /** The part that has the values of an array, as they are now. */
    static Part of(long start, NdArray examples) {
      return new Part(
          start,
          DTypes.element(examples.dtype()),
          Fields.nodeOf(examples),
          ArrayHandle.of(examples).layout());
    }

    /**
     * The places of items of some width, or null if they are not all here or need other strides.
     */
    private @Nullable Layout locate(Layout wanted, long width) {
      Layout first = layout.firstRow();
      long size = element.byteSize();
      Layout within = wanted.shifted(-start);
      if (within.lowest() < 0 || within.highest() + width > first.size() * size) {
        return null;
      }
      if (first.isDense(size)) {
        return withExamples(within.shifted(first.offset()));
      }
      long field = within.offset() % size;
      Layout whole = within.shifted(-field);
      if (field + width > size || !whole.isAligned(size)) {
        return null;
      }
      return first.through(whole.inUnitsOf(size)) instanceof Layout found
          ? withExamples(found.shifted(field))
          : null;
    }

    private Layout withExamples(Layout first) {
      return FirstAxis.added(first, layout.extent(0), layout.stride(0));
    }

    private List<View> fields() {
      return element.fields().stream()
          .map(field -> new View(node, field.type(), layout.shifted(field.offset())))
          .toList();
    }
  }

  /** Places in a node, with a first axis for the examples. */
  record Places(Node node, Layout layout) {}

  Examples(Node one, List<Part> parts) {
    this.one = one;
    this.count = parts.getFirst().layout().extent(0);
    this.parts = parts;
  }

  /** A new node of this definition, in which the examples lie one after another. */
  static Examples stacked(Node one, long count, Definition definition) {
    return new Examples(one, List.of(stackedPart(one, count, definition)));
  }

  /** A new node for all the examples of {@code one}. */
  static Node nodeFor(Node one, long count, Definition definition) {
    Shapes.check(new long[] {count, one.size()}, one.element().byteSize());
    return one.redefined(count * one.size(), definition);
  }

  /** Where each example has the items, of {@code width} bytes, that one has at {@code wanted}. */
  Places locate(Layout wanted, long width) {
    if (wanted.size() == 0) {
      Layout nowhere = wanted.shifted(-wanted.offset());
      return new Places(parts.getFirst().node(), FirstAxis.added(nowhere, count, 0));
    }
    for (Part part : parts) {
      if (part.locate(wanted, width) instanceof Layout layout) {
        return new Places(part.node(), layout);
      }
    }
    return inStack(wanted);
  }

  /** As {@link #locate}, for a table: its reader has its strides among its operands. */
  Places locateKeepingStrides(Layout wanted, long width) {
    Places found = locate(wanted, width);
    return wanted.size() == 0 || found.layout().firstRow().equalsButForOffset(wanted)
        ? found
        : inStack(wanted);
  }

  private Places inStack(Layout wanted) {
    if (stacked == null) {
      stacked = stackedPart(one, count, copyOfParts());
    }
    return new Places(stacked.node(), FirstAxis.added(wanted, count, one.byteSize()));
  }

  private Definition copyOfParts() {
    Part first = parts.getFirst();
    if (parts.size() == 1 && first.element().equals(one.element())) {
      return new Definition.Map(
          Layout.dense(first.layout().shape(), 1),
          ScalarFunction.identity(first.element().types()),
          first.fields(),
          List.of());
    }
    List<Definition.Piece> pieces = new ArrayList<>();
    for (Part part : parts) {
      Layout place =
          Layout.dense(part.layout().firstRow().shape(), part.element().byteSize())
              .shifted(part.start());
      if (place.size() > 0) {
        Layout places = FirstAxis.added(place, count, one.byteSize());
        pieces.add(new Definition.Piece(part.fields(), part.element().places(places)));
      }
    }
    return new Definition.Assemble(pieces);
  }

  private static Part stackedPart(Node one, long count, Definition definition) {
    Layout layout = Layout.dense(new long[] {count, one.size()}, one.element().byteSize());
    return new Part(0, one.element(), nodeFor(one, count, definition), layout);
  }
}
