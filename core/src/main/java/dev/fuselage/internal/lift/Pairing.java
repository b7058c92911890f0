package dev.fuselage.internal.lift;

import dev.fuselage.internal.scalar.ScalarType;
import dev.fuselage.internal.scalar.Value;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.stream.IntStream;

/** Walks two states or symbols of the same structure together, and combines their values. */
final class Pairing {
  private final State left;
  private final State right;
  private final BinaryOperator<Value> combine;
  private final Map<Symbol.Allocated, List<Symbol>> heap = new LinkedHashMap<>();
  private final Map<Symbol.Allocated, Symbol.Allocated> partners = new HashMap<>();

  /** Whether the two are alternatives, and not the states of a loop before and after a pass. */
  private final boolean chooses;

  Pairing(State left, State right, BinaryOperator<Value> combine) {
    this(left, right, combine, false);
  }

  private Pairing(State left, State right, BinaryOperator<Value> combine, boolean chooses) {
    this.chooses = chooses;
    this.left = left;
    this.right = right;
    this.combine = combine;
  }

  /** The state where two paths meet. */
  static State merge(State a, State b) {
    return new Pairing(a, b, choosing((x, y) -> a.guard.select(x, b.guard, y)), true)
        .state(a.guard.or(b.guard));
  }

  /** {@code condition ? a : b}. */
  static Symbol select(State state, Value condition, Symbol a, Symbol b) {
    return new Pairing(state, state, choosing(condition::select), true).symbol(a, b);
  }

  State state(Guard guard) {
    State paired =
        new State(left.strings, guard, left.locals, symbols(left.stack, right.stack), left.heap);
    for (int slot = 0; slot < paired.locals.length; slot++) {
      paired.locals[slot] =
          left.locals[slot] instanceof Symbol a && right.locals[slot] instanceof Symbol b
              ? symbol(a, b)
              : null;
    }
    right.heap.forEach(
        (object, parts) ->
            paired.heap.put(
                object,
                left.heap.containsKey(object) ? symbols(left.partsOf(object), parts) : parts));
    paired.heap.putAll(heap);
    return paired;
  }

  Symbol symbol(Symbol first, Symbol second) {
    boolean sameType = first.type() == second.type();
    if (first instanceof Symbol.Sign || (chooses && second instanceof Symbol.Sign)) {
      return new Symbol.Sign(
          Primitives.widen(combine.apply(Primitives.signed(first), Primitives.signed(second))));
    }
    if (first instanceof Symbol.Label(Value a) && second instanceof Symbol.Label(Value b)) {
      return new Symbol.Label(combine.apply(a, b));
    }
    if ((chooses || first instanceof Symbol.Label)
        && Strings.hasCode(first)
        && Strings.hasCode(second)
        && !first.equals(second)) {
      return new Symbol.Label(
          combine.apply(left.strings.codeOf(first), left.strings.codeOf(second)));
    }
    return switch (first) {
      case Symbol.Scalar _, Symbol.Compared _ ->
          new Symbol.Scalar(combine.apply(Primitives.valueOf(first), Primitives.valueOf(second)));
      case Symbol.Box a when sameType && second instanceof Symbol.Box b ->
          new Symbol.Box(a.type(), combine.apply(a.value(), b.value()));
      case Symbol.Box _, Symbol.Mixed _
          when MixedBoxes.isNumber(first) && MixedBoxes.isNumber(second) ->
          MixedBoxes.pair(first, second, combine);
      case Symbol.Member a when sameType && second instanceof Symbol.Member b ->
          new Symbol.Member(a.type(), combine.apply(a.ordinal(), b.ordinal()));
      case Symbol.Frozen a when sameType && second instanceof Symbol.Frozen b ->
          new Symbol.Frozen(a.type(), symbols(a.parts(), b.parts()));
      case Symbol.Closure a
          when second instanceof Symbol.Closure b
              && a.target().equals(b.target())
              && a.method().equals(b.method()) ->
          new Symbol.Closure(
              a.type(), a.method(), a.target(), a.home(), symbols(a.captured(), b.captured()));
      case Symbol.Memory a
          when sameType
              && second instanceof Symbol.Memory b
              && a.source().equals(b.source())
              && a.shape().size() == b.shape().size() ->
          a.with(
              a.type(),
              combine.apply(a.offset(), b.offset()),
              values(a.shape(), b.shape()),
              values(a.strides(), b.strides()));
      case Symbol.Allocated a
          when sameType && second instanceof Symbol.Allocated b && areTwins(a, b) -> {
        if (partners.put(a, b) == null) {
          heap.put(a, symbols(left.partsOf(a), right.partsOf(b)));
        }
        yield a;
      }
      case Symbol.Text text when !text.numbers().isEmpty() -> throw new Unliftable("uses a string");
      case Symbol.Raised(Class<?> _, Symbol.Text message) when !message.numbers().isEmpty() ->
          throw new Unliftable("keeps an exception for later");
      default -> {
        if (!first.equals(second)) {
          throw new Unliftable(
              first instanceof Symbol.Text
                  ? "uses a string"
                  : "chooses between objects, or between an object and null, by a condition or in a"
                      + " loop");
        }
        yield first;
      }
    };
  }

  /** Whether each object was made on its own path, so that one can stand for both. */
  private boolean areTwins(Symbol.Allocated a, Symbol.Allocated b) {
    return !right.heap.containsKey(a)
        && !left.heap.containsKey(b)
        && (partners.containsKey(a) ? b.equals(partners.get(a)) : !partners.containsValue(b));
  }

  private List<Symbol> symbols(List<Symbol> a, List<Symbol> b) {
    if (a.size() != b.size()) {
      throw new Unliftable("chooses between arrays of different lengths");
    }
    return IntStream.range(0, a.size()).mapToObj(i -> symbol(a.get(i), b.get(i))).toList();
  }

  private List<Value> values(List<Value> a, List<Value> b) {
    return IntStream.range(0, a.size()).mapToObj(i -> combine.apply(a.get(i), b.get(i))).toList();
  }

  /** A choice between ints that are 0 or 1 is how bytecode makes a boolean. */
  private static BinaryOperator<Value> choosing(BinaryOperator<Value> select) {
    return (a, b) -> {
      if (a.equals(b)) {
        return a;
      }
      return Primitives.isTruth(a) && Primitives.isTruth(b)
          ? select.apply(a.to(ScalarType.BOOL), b.to(ScalarType.BOOL))
          : select.apply(Primitives.widen(a), Primitives.widen(b));
    };
  }
}
