package dev.fuselage.internal.lift;

import dev.fuselage.internal.scalar.ScalarType;
import dev.fuselage.internal.scalar.Value;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.function.Function;

/** A {@code Number} that is one kind of box on one path and another kind on the next. */
final class MixedBoxes {
  private static final List<Class<?>> WIDENING =
      List.of(Byte.class, Short.class, Integer.class, Long.class, Float.class, Double.class);

  private MixedBoxes() {}

  static boolean isNumber(Symbol symbol) {
    return symbol instanceof Symbol.Mixed || WIDENING.contains(symbol.type());
  }

  /** Combines two numbers box by box; one that lacks a kind of box counts as never holding it. */
  static Symbol.Mixed pair(Symbol first, Symbol second, BinaryOperator<Value> combine) {
    List<Symbol.Mixed.Case> cases = new ArrayList<>();
    for (Class<?> type : WIDENING) {
      Symbol.Mixed.Case a = caseOf(first, type);
      Symbol.Mixed.Case b = caseOf(second, type);
      if (mentions(first, type) || mentions(second, type)) {
        cases.add(
            new Symbol.Mixed.Case(
                new Symbol.Box(type, combine.apply(a.box().value(), b.box().value())),
                combine.apply(a.holds(), b.holds()).to(ScalarType.BOOL)));
      }
    }
    return new Symbol.Mixed(cases);
  }

  /** One of {@code Number}'s conversions. */
  static Symbol call(Symbol.Mixed number, Calls.Target target) {
    if (!target.name().endsWith("Value")) {
      throw new Unliftable("calls " + target.name() + " on boxes of different types");
    }
    Class<?> wanted = Classes.resolve(target.type().returnType(), Number.class);
    return new Symbol.Scalar(choose(number, box -> Primitives.convert(box.value(), wanted)));
  }

  static Value isInstance(Symbol.Mixed number, Class<?> type) {
    return choose(number, box -> box.value().builder().constant(type.isAssignableFrom(box.type())));
  }

  /** The number as an array's element, which has one type. A long that would be rounded fails. */
  static Symbol.Box promote(Symbol.Mixed number, Value guard) {
    Class<?> common =
        commonType(number.cases().stream().<Class<?>>map(each -> each.box().type()).toList());
    if (common == Double.class && mentions(number, Long.class)) {
      Symbol.Mixed.Case whole = caseOf(number, Long.class);
      Value value = whole.box().value();
      Value rounded = value.to(ScalarType.F64).to(ScalarType.I64).ne(value);
      guard
          .builder()
          .failIf(
              guard.and(whole.holds()).and(rounded.or(value.eq(Long.MAX_VALUE))),
              Failures.Implicit.ROUNDED_LONG,
              value);
    }
    return new Symbol.Box(common, choose(number, box -> Primitives.convert(box.value(), common)));
  }

  /** The narrowest box for the values of all these; Object if they are not all boxed numbers. */
  static Class<?> commonType(Collection<Class<?>> boxes) {
    if (!WIDENING.containsAll(boxes)) {
      return Object.class;
    }
    Class<?> widest = WIDENING.get(boxes.stream().mapToInt(WIDENING::indexOf).max().orElseThrow());
    return widest == Float.class && (boxes.contains(Integer.class) || boxes.contains(Long.class))
        ? Double.class
        : widest;
  }

  private static Value choose(Symbol.Mixed number, Function<Symbol.Box, Value> ofBox) {
    Value chosen = ofBox.apply(number.cases().getFirst().box());
    for (Symbol.Mixed.Case each : number.cases().subList(1, number.cases().size())) {
      chosen = each.holds().select(ofBox.apply(each.box()), chosen);
    }
    return chosen;
  }

  private static List<Symbol.Mixed.Case> casesOf(Symbol number) {
    return number instanceof Symbol.Box box
        ? List.of(new Symbol.Mixed.Case(box, box.value().builder().constant(true)))
        : ((Symbol.Mixed) number).cases();
  }

  private static boolean mentions(Symbol number, Class<?> type) {
    return casesOf(number).stream().anyMatch(each -> each.box().type() == type);
  }

  private static Symbol.Mixed.Case caseOf(Symbol number, Class<?> type) {
    Value never = casesOf(number).getFirst().holds().like(0);
    return casesOf(number).stream()
        .filter(each -> each.box().type() == type)
        .findFirst()
        .orElseGet(
            () ->
                new Symbol.Mixed.Case(
                    new Symbol.Box(type, Primitives.convert(never, type)), never));
  }
}
