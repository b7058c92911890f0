package dev.fuselage.script.internal.transform;

import dev.fuselage.NdArray;
import dev.fuselage.script.internal.error.ErrorClass;
import dev.fuselage.script.internal.numpy.ArrayValue;
import dev.fuselage.script.internal.value.Dict;
import dev.fuselage.script.internal.value.NamedTuple;
import dev.fuselage.script.internal.value.Numbers;
import dev.fuselage.script.internal.value.Operators;
import dev.fuselage.script.internal.value.PyList;
import dev.fuselage.script.internal.value.PyObject;
import dev.fuselage.script.internal.value.Sequence;
import dev.fuselage.script.internal.value.Singleton;
import dev.fuselage.script.internal.value.Tuple;
import dev.fuselage.script.internal.value.Values;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How tuples, lists and dicts are nested around some arrays and numbers, which are its leaves. A
 * program takes and gives only the leaves.
 */
sealed interface Tree {
  /** An array or a number. */
  record Leaf() implements Tree {}

  /**
   * What is passed on as it is.
   *
   * @param isLeftOut whether that is for want of a label, and not because it is no array
   */
  record Fixed(Object value, boolean isLeftOut) implements Tree {}

  /**
   * A container.
   *
   * @param keys those of a dict, or the fields of a named tuple
   */
  record Branch(String typeName, List<Object> keys, List<Tree> children) implements Tree {
    private boolean isDict() {
      return typeName.equals("dict");
    }

    private Object holding(List<Object> items) {
      if (isDict()) {
        Dict dict = new Dict();
        for (int i = 0; i < items.size(); i++) {
          dict.setItem(keys.get(i), items.get(i));
        }
        return dict;
      }
      return switch (typeName) {
        case "list" -> new PyList(items);
        case "tuple" -> new Tuple(items);
        default ->
            NamedTuple.of(
                typeName,
                String.join(", ", keys.stream().map(Values::str).toList()),
                items.toArray());
      };
    }

    /** The items of a container like this one, in this one's order; null for any other value. */
    private @Nullable List<Object> itemsOf(Object value) {
      if (isDict()) {
        return value instanceof Dict dict
                && dict.length() == keys.size()
                && keys.stream().allMatch(dict::contains)
            ? keys.stream().map(dict::item).toList()
            : null;
      }
      return value instanceof Sequence sequence && sequence.length() == children.size()
          ? sequence.items()
          : null;
    }
  }

  static boolean isLeaf(Object value) {
    return value instanceof ArrayValue || Numbers.isNumber(value);
  }

  static Tree of(Object value) {
    return of(value, true, (_, _) -> {});
  }

  /**
   * The tree of the parts of a value that have a label, and tells each leaf with its own. The
   * labels are nested as the value is, but one may stand for a whole part. None is no label.
   *
   * @throws IllegalArgumentException if they are nested otherwise
   */
  static Tree of(Object value, Object labels, BiConsumer<Object, Object> leaves) {
    if (labels == Singleton.NONE) {
      return new Fixed(value, true);
    }
    boolean areNested = labels instanceof Sequence || labels instanceof Dict;
    Branch branch = emptyLike(value);
    if (branch == null && !areNested) {
      if (!isLeaf(value)) {
        return new Fixed(value, false);
      }
      leaves.accept(value, labels);
      return new Leaf();
    }
    List<Object> items = branch == null ? null : branch.itemsOf(value);
    List<Object> each = branch != null && areNested ? branch.itemsOf(labels) : null;
    if (branch == null || items == null || (areNested && each == null)) {
      throw new IllegalArgumentException(
          "the axes " + Values.repr(labels) + " are not nested as " + of(value).describe() + " is");
    }
    List<Tree> children = new ArrayList<>(items.size());
    for (Object item : items) {
      children.add(of(item, each == null ? labels : each.get(children.size()), leaves));
    }
    return new Branch(branch.typeName(), branch.keys(), children);
  }

  private static @Nullable Branch emptyLike(Object value) {
    List<Object> keys;
    if (value instanceof Dict dict) {
      keys = dict.entries().stream().map(Map.Entry::getKey).toList();
    } else if (value instanceof Sequence sequence) {
      keys = sequence.attribute("_fields") instanceof Tuple fields ? fields.items() : List.of();
    } else {
      return null;
    }
    PyObject container = Values.object(value);
    return new Branch(
        container.typeName(), keys, Collections.nCopies((int) container.length(), new Leaf()));
  }

  /** The value that has the next of these leaves. */
  default Object around(Iterator<?> leaves) {
    return switch (this) {
      case Leaf _ -> leaves.next();
      case Fixed fixed -> fixed.value();
      case Branch branch -> {
        List<Object> items = new ArrayList<>(branch.children().size());
        for (Tree child : branch.children()) {
          items.add(child.around(leaves));
        }
        yield branch.holding(items);
      }
    };
  }

  /** The value that has these arrays as its leaves. */
  default Object aroundArrays(List<NdArray> arrays) {
    return around(arrays.stream().map(ArrayValue::result).iterator());
  }

  /** The leaves of a value that must be nested in this way. An error calls it {@code what}. */
  default List<Object> leavesOf(Object value, String what) {
    List<Object> leaves = new ArrayList<>();
    if (!collect(value, leaves)) {
      throw ErrorClass.TYPE.error(
          what + " must be nested as " + describe() + ", not as " + of(value).describe());
    }
    return leaves;
  }

  private boolean collect(Object value, List<Object> leaves) {
    return switch (this) {
      case Leaf _ -> isLeaf(value) && leaves.add(value);
      case Fixed fixed -> !isLeaf(value) && Operators.equal(fixed.value(), value);
      case Branch branch -> {
        List<Object> items = branch.itemsOf(value);
        yield items != null
            && IntStream.range(0, items.size())
                .allMatch(i -> branch.children().get(i).collect(items.get(i), leaves));
      }
    };
  }

  /** The parts that are passed on as they are. */
  default List<Fixed> fixedParts() {
    return switch (this) {
      case Leaf _ -> List.of();
      case Fixed fixed -> List.of(fixed);
      case Branch branch -> {
        List<Fixed> parts = new ArrayList<>();
        branch.children().forEach(child -> parts.addAll(child.fixedParts()));
        yield parts;
      }
    };
  }

  /** Appends what tells it from other trees, given a key for what is passed on as it is. */
  default void addKeysTo(List<Object> keys, UnaryOperator<Object> keyOfFixed) {
    switch (this) {
      case Leaf _ -> keys.add("leaf");
      case Fixed fixed -> keys.add(keyOfFixed.apply(fixed.value()));
      case Branch branch -> {
        Collections.addAll(keys, branch.typeName(), branch.children().size());
        branch.keys().forEach(key -> keys.add(keyOfFixed.apply(key)));
        branch.children().forEach(child -> child.addKeysTo(keys, keyOfFixed));
      }
    }
  }

  /** As Python would print it, with the word "array" for each leaf. */
  default String describe() {
    PyObject word =
        new PyObject() {
          @Override
          public String typeName() {
            return "array";
          }

          @Override
          public String repr() {
            return typeName();
          }
        };
    return Values.repr(around(Stream.generate(() -> word).iterator()));
  }
}
