package dev.fuselage.internal.element;

import dev.fuselage.Ufunc;
import dev.fuselage.internal.ufunc.Builtin;
import dev.fuselage.internal.ufunc.OperandType;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** A built-in ufunc on single elements. There is one for each, and it remembers its operations. */
public final class ElementUfunc {
  private static final Map<String, ElementUfunc> BY_NAME = new ConcurrentHashMap<>();

  private final Builtin builtin;
  private final @Nullable ElementOperation[] operations =
      new ElementOperation[ElementType.COUNT * ElementType.COUNT];

  private ElementUfunc(Builtin builtin) {
    this.builtin = builtin;
  }

  /** The counterpart of a ufunc that is not a lambda's. */
  public static ElementUfunc of(Ufunc ufunc) {
    return named(ufunc.name());
  }

  static ElementUfunc named(String name) {
    ElementUfunc known = BY_NAME.get(name);
    if (known == null) {
      BY_NAME.putIfAbsent(name, new ElementUfunc(Builtin.named(name)));
      return named(name);
    }
    return known;
  }

  /**
   * The operation on these types. A unary ufunc ignores the second.
   *
   * @throws dev.fuselage.error.DTypeException if there is none
   */
  public ElementOperation on(ElementType first, ElementType second) {
    int place = first.ordinal() * ElementType.COUNT + second.ordinal();
    ElementOperation operation = operations[place];
    if (operation == null) {
      operation = choose(first, second);
      operations[place] = operation; // a lost race only repeats the work
    }
    return operation;
  }

  /** As {@link #on}, where the second operand is known. The operation may then be unary. */
  public ElementOperation withConstant(ElementType first, ElementType second, long secondBits) {
    return isPlainPower(second)
        ? ((PlainPower) on(first, second).function()).forExponent(secondBits)
        : on(first, second);
  }

  private boolean isPlainPower(ElementType second) {
    return builtin == Builtin.POWER && second.isWeak();
  }

  private ElementOperation choose(ElementType first, ElementType second) {
    List<OperandType> operands =
        builtin.arity() == 1
            ? List.of(operand(first, first))
            : List.of(operand(first, second), operand(second, first));
    ElementOperation general = new ElementOperation(builtin.overload(operands));
    return isPlainPower(second)
        ? new ElementOperation(
            general.result(), new PlainPower(general, first, second), first, second)
        : general;
  }

  /** Integers compare exactly, so a plain one keeps its 64 bits and need not fit the other. */
  private OperandType operand(ElementType type, ElementType other) {
    boolean comparesIntegers =
        builtin.compares() && type == ElementType.PLAIN_INT && other.dtype().isInteger();
    return new OperandType(type.dtype(), type.isWeak() && !comparesIntegers);
  }
}
