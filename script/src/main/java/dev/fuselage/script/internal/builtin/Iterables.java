package dev.fuselage.script.internal.builtin;

import dev.fuselage.script.internal.error.ErrorClass;
import dev.fuselage.script.internal.value.Arguments;
import dev.fuselage.script.internal.value.Builtin;
import dev.fuselage.script.internal.value.Generator;
import dev.fuselage.script.internal.value.Numbers;
import dev.fuselage.script.internal.value.Operator;
import dev.fuselage.script.internal.value.Operators;
import dev.fuselage.script.internal.value.PyList;
import dev.fuselage.script.internal.value.PyObject;
import dev.fuselage.script.internal.value.Traceable;
import dev.fuselage.script.internal.value.Tuple;
import dev.fuselage.script.internal.value.Values;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.LongFunction;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/** The built-in functions that walk iterables. */
final class Iterables {
  private Iterables() {}

  static @Nullable Builtin define(String name) {
    return switch (name) {
      case "min", "max" -> new Builtin(name, "*values, key=, default=", Iterables::extreme);
      case "sum" -> new Builtin(name, "iterable, start=", Iterables::sum);
      case "any" ->
          new Builtin(name, "iterable", a -> stream(a.get("iterable")).anyMatch(Values::isTrue));
      case "all" ->
          new Builtin(name, "iterable", a -> stream(a.get("iterable")).allMatch(Values::isTrue));
      case "sorted" ->
          new Builtin(
              name, "iterable, *, key=, reverse=", a -> new PyList(sort(a.items("iterable"), a)));
      case "reversed" ->
          new Builtin(name, "sequence", a -> reversed(Values.object(a.get("sequence"))));
      case "enumerate" -> new Builtin(name, "iterable, start=", Iterables::enumerate);
      case "zip" -> new Builtin(name, "*iterables, strict=", a -> new Generator(name, zip(a)));
      case "map" -> new Builtin(name, "function, *iterables", Iterables::map);
      case "filter" -> new Builtin(name, "function, iterable", Iterables::filter);
      case "iter" ->
          new Builtin(
              name,
              "iterable",
              a -> new Generator("iterator", Values.object(a.get("iterable")).iterator()));
      case "next" -> new Builtin(name, "iterator, default=", Iterables::next);
      default -> null;
    };
  }

  /** Sorts in place, stably, by the arguments {@code key} and {@code reverse}. */
  static List<Object> sort(List<Object> items, Arguments a) {
    List<Map.Entry<Object, Object>> keyed = new ArrayList<>(items.size());
    for (Object item : List.copyOf(items)) {
      keyed.add(Map.entry(Numbers.unwrap(applied("key", item, a)), item));
    }
    Comparator<Object> order = Iterables::compare;
    keyed.sort(Map.Entry.comparingByKey(a.flag("reverse") ? order.reversed() : order));
    items.clear();
    keyed.forEach(entry -> items.add(entry.getValue()));
    return items;
  }

  private static int compare(Object left, Object right) {
    if (Operators.holds(Operator.LESS, left, right)) {
      return -1;
    }
    return Operators.holds(Operator.LESS, right, left) ? 1 : 0;
  }

  /** The item through the function that the named argument holds, if it holds one. */
  private static Object applied(String function, Object item, Arguments a) {
    return a.has(function) ? a.invoke(a.get(function), item) : item;
  }

  private static Object extreme(Arguments a) {
    List<Object> values = ((Tuple) a.get("values")).items();
    Operator better = a.function().equals("min") ? Operator.LESS : Operator.GREATER;
    Object best = null;
    Object bestKey = null;
    for (Object item : values.size() == 1 ? Values.each(values.getFirst()) : values) {
      Object key = applied("key", item, a);
      Object isBetter = bestKey == null ? true : Operators.binary(better, key, bestKey);
      if (best != null && bestKey != null && Traceable.among(isBetter) instanceof Traceable test) {
        best = test.select(item, best);
        bestKey = a.has("key") ? test.select(key, bestKey) : best;
      } else if (Values.isTrue(isBetter)) {
        best = item;
        bestKey = key;
      }
    }
    if (best == null && !a.isWritten("default")) {
      throw ErrorClass.VALUE.error(a.function() + "() iterable argument is empty");
    }
    return best == null ? a.get("default") : best;
  }

  /** Python carries the rounding error of a run of floats along, and adds it at the end. */
  private static Object sum(Arguments a) {
    Object total = a.get("start", 0L);
    double lost = 0;
    for (Object item : Values.each(a.get("iterable"))) {
      if (total instanceof Double partial && Numbers.isReal(item)) {
        double term = Numbers.toDouble(item);
        double sum = partial + term;
        lost +=
            Math.abs(partial) >= Math.abs(term) ? (partial - sum) + term : (term - sum) + partial;
        total = sum;
      } else {
        total = Operators.binary(Operator.ADD, corrected(total, lost), item);
        lost = 0;
      }
    }
    return corrected(total, lost);
  }

  private static Object corrected(Object total, double lost) {
    return total instanceof Double sum && lost != 0 && Double.isFinite(lost) ? sum + lost : total;
  }

  private static Generator reversed(PyObject sequence) {
    long length = sequence.length();
    return new Generator(
        "reversed", Generator.counting(() -> length, i -> sequence.item(length - 1 - i)));
  }

  private static Generator enumerate(Arguments a) {
    Iterator<Object> items = Values.each(a.get("iterable")).iterator();
    Object start = Numbers.normalize(Numbers.toBigInteger(a.get("start", 0L)));
    return new Generator(
        "enumerate",
        whileAny(items, i -> Tuple.of(Operators.binary(Operator.ADD, start, i), items.next())));
  }

  private static Generator map(Arguments a) {
    Iterator<Object> rows = zip(a);
    return new Generator(
        "map",
        whileAny(rows, _ -> a.invoke(a.get("function"), Values.items(rows.next()).toArray())));
  }

  private static Generator filter(Arguments a) {
    return new Generator(
        "filter",
        stream(a.get("iterable")).filter(x -> Values.isTrue(applied("function", x, a))).iterator());
  }

  private static Object next(Arguments a) {
    if (!(a.get("iterator") instanceof Generator generator)) {
      throw Values.lacks(a.get("iterator"), "is not an iterator");
    }
    if (generator.iterator().hasNext()) {
      return generator.iterator().next();
    }
    if (!a.isWritten("default")) {
      throw ErrorClass.STOP_ITERATION.error("the iterator has no more items");
    }
    return a.get("default");
  }

  private static Iterator<Object> zip(Arguments a) {
    List<Iterator<Object>> columns =
        a.items("iterables").stream().map(x -> Values.each(x).iterator()).toList();
    return new Iterator<>() {
      @Override
      public boolean hasNext() {
        long live = columns.stream().filter(Iterator::hasNext).count();
        if (a.flag("strict") && live > 0 && live < columns.size()) {
          throw ErrorClass.VALUE.error("zip() arguments have different lengths");
        }
        return live > 0 && live == columns.size();
      }

      @Override
      public Object next() {
        return new Tuple(columns.stream().map(Iterator::next).toList());
      }
    };
  }

  private static Iterator<Object> whileAny(Iterator<Object> source, LongFunction<Object> item) {
    return Generator.counting(() -> source.hasNext() ? Long.MAX_VALUE : 0, item);
  }

  private static Stream<Object> stream(Object iterable) {
    return StreamSupport.stream(Values.each(iterable).spliterator(), false);
  }
}
