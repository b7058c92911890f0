package dev.fuselage.internal.element;

import static java.util.Objects.requireNonNull;

import dev.fuselage.internal.cpu.emit.BitsFunction;
import dev.fuselage.internal.cpu.emit.InlineCode;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.ufunc.Casts;
import dev.fuselage.internal.ufunc.Overload;
import java.util.List;
import java.util.function.LongBinaryOperator;
import org.jspecify.annotations.Nullable;

/** A ufunc or a cast, for operands of particular types. It gives the bits that arrays get. */
public final class ElementOperation {
  private static final @Nullable ElementOperation[] CASTS =
      new ElementOperation[ElementType.COUNT * ElementType.COUNT];

  private final ElementType[] parameters;
  private final ElementType result;
  private final @Nullable ScalarFunction formula;
  private volatile @Nullable LongBinaryOperator function;

  ElementOperation(Overload overload) {
    this.parameters = new ElementType[overload.parameters().size()];
    for (int i = 0; i < parameters.length; i++) {
      parameters[i] = requireNonNull(ElementType.of(overload.parameters().get(i)));
    }
    this.result = requireNonNull(ElementType.of(overload.result()));
    this.formula = overload.function();
  }

  ElementOperation(ElementType result, LongBinaryOperator function, ElementType... parameters) {
    this.parameters = parameters;
    this.result = result;
    this.formula = null;
    this.function = function;
  }

  /** The conversion that {@code astype} makes between the two types' dtypes. */
  public static ElementOperation cast(ElementType from, ElementType to) {
    int place = from.ordinal() * ElementType.COUNT + to.ordinal();
    ElementOperation cast = CASTS[place];
    if (cast == null) {
      ScalarFunction formula = Casts.function(from.dtype(), to.dtype());
      cast = new ElementOperation(new Overload(List.of(from.dtype()), to.dtype(), formula));
      CASTS[place] = cast; // a lost race only repeats the work
    }
    return cast;
  }

  public int arity() {
    return parameters.length;
  }

  /** The type to which an operand is {@linkplain ElementType#convert converted} first. */
  public ElementType parameter(int position) {
    return parameters[position];
  }

  public ElementType result() {
    return result;
  }

  /** The result for converted operands. A unary operation ignores the second. */
  public long apply(long first, long second) {
    return function().applyAsLong(first, second);
  }

  /** The result for operands that have yet to be converted. */
  public long apply(ElementType firstType, long first, ElementType secondType, long second) {
    return apply(
        parameters[0].convert(firstType, first),
        parameters.length == 1 ? 0 : parameters[1].convert(secondType, second));
  }

  /** {@link #apply(long, long)} as an object of its own class, which the JIT can inline. */
  public LongBinaryOperator function() {
    LongBinaryOperator known = function;
    if (known == null) {
      known = BitsFunction.compile(requireNonNull(formula));
      function = known;
    }
    return known;
  }

  /** The formula, if it can be written into any class. */
  @Nullable ScalarFunction inlineFormula() {
    return formula != null && InlineCode.takes(formula) ? formula : null;
  }
}
