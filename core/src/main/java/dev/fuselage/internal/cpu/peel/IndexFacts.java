package dev.fuselage.internal.cpu.peel;

import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.plan.Access;
import dev.fuselage.internal.plan.Input;
import dev.fuselage.internal.plan.Producer;
import dev.fuselage.internal.scalar.Arithmetic;
import dev.fuselage.internal.scalar.Instruction;
import dev.fuselage.internal.scalar.Operation;
import dev.fuselage.internal.scalar.Primitive;
import dev.fuselage.internal.scalar.ScalarType;
import org.jspecify.annotations.Nullable;

/**
 * Which integers of a producer's function are linear in the indices, and which tests those decide.
 */
final class IndexFacts {
  private final Producer producer;

  /** A decided test is the constant 0 or 1. */
  private final @Nullable Affine[] values;

  private Affine.@Nullable Cut firstCut;

  IndexFacts(Producer producer) {
    this.producer = producer;
    this.values = new Affine[producer.function().instructions().size()];
    for (int i = 0; i < values.length; i++) {
      Instruction instruction = producer.function().instruction(i);
      try {
        Affine value = instruction.type().isFloat() ? null : derive(instruction);
        values[i] = value != null && fits(value, instruction.type()) ? value : null;
      } catch (ArithmeticException overflow) {
        values[i] = null;
      }
    }
  }

  @Nullable Affine valueAt(int position) {
    return values[position];
  }

  /** Whether a bool has this value at every index. */
  boolean isAlways(int position, boolean truth) {
    return isConstant(position, truth ? 1 : 0);
  }

  /** A cut of the loop after which more would be known, or null. */
  Affine.@Nullable Cut cut() {
    return firstCut;
  }

  private @Nullable Affine derive(Instruction instruction) {
    return switch (instruction.operation()) {
      case Operation.Constant(long bits) -> constant(bits);
      case Operation.Parameter(int index) ->
          switch (producer.inputs().get(index)) {
            case Input.Position(Layout layout) -> Affine.of(layout);
            case Input.Scalar(ScalarType type, long bits) -> constant(type.canonical(bits));
            case Access _ -> null;
          };
      case Primitive primitive -> derive(primitive, instruction);
      default -> null;
    };
  }

  private @Nullable Affine derive(Primitive primitive, Instruction instruction) {
    int first = instruction.input(0);
    int last = instruction.inputs().getLast();
    if (primitive == Primitive.SELECT) {
      return values[first] == null
          ? null
          : values[isAlways(first, true) ? instruction.input(1) : last];
    }
    if (instruction.type() == ScalarType.BOOL
        && (primitive == Primitive.AND || primitive == Primitive.OR)) {
      boolean absorbing = primitive == Primitive.OR;
      if (isAlways(first, absorbing) || isAlways(last, absorbing)) {
        return truth(absorbing);
      }
    }
    if (primitive == Primitive.LESS_EQUAL
        && isConstant(first, 0)
        && signOfXor(last) instanceof Affine sign) {
      return bySign(sign, truth(false), truth(true));
    }
    if (!(values[first] instanceof Affine a && values[last] instanceof Affine b)) {
      return null;
    }
    if (a.isConstant() && b.isConstant()) {
      ScalarType operand = producer.function().instruction(last).type();
      return constant(
          Arithmetic.apply(primitive, operand, instruction.type(), a.least(), b.least()));
    }
    return linear(primitive, a, b, instruction.type().bitSize());
  }

  private @Nullable Affine linear(Primitive primitive, Affine a, Affine b, int bitSize) {
    boolean shifts = b.isConstant() && b.least() >= 0 && b.least() < bitSize;
    boolean divides = b.isConstant() && b.least() > 0;
    return switch (primitive) {
      case CONVERT -> a;
      case NEG -> a.times(-1);
      case ADD -> a.plus(b);
      case SUB -> a.minus(b);
      case MUL -> a.isConstant() ? b.times(a.least()) : b.isConstant() ? a.times(b.least()) : null;
      case SHIFT_LEFT -> shifts ? a.times(Math.powExact(2L, (int) b.least())) : null;
      case SHIFT_RIGHT -> shifts ? shiftRight(a, b.least()) : null;
      case DIV -> divides ? divide(a, b.least()) : null;
      case REM ->
          divides && divide(a, b.least()) instanceof Affine quotient
              ? a.minus(quotient.times(b.least()))
              : null;
      case LESS -> bySign(a.minus(b), truth(true), truth(false));
      case LESS_EQUAL -> bySign(b.minus(a), truth(false), truth(true));
      case EQUAL -> byZero(a.minus(b), truth(true), truth(false));
      case NOT_EQUAL -> byZero(a.minus(b), truth(false), truth(true));
      case MIN -> bySign(a.minus(b), a, b);
      case MAX -> bySign(a.minus(b), b, a);
      case ABS -> bySign(a, a.times(-1), a);
      default -> null;
    };
  }

  private boolean isConstant(int position, long wanted) {
    return values[position] instanceof Affine value
        && value.isConstant()
        && value.least() == wanted;
  }

  /** A value with the sign of {@code x ^ y}, by which {@code Math.floorMod} compares two signs. */
  private @Nullable Affine signOfXor(int position) {
    Instruction xor = producer.function().instruction(position);
    return xor.operation() == Primitive.XOR
            && values[xor.input(1)] instanceof Affine y
            && y.least() >= 0
        ? values[xor.input(0)]
        : null;
  }

  private @Nullable Affine shiftRight(Affine value, long count) {
    return count == Long.SIZE - 1
        ? bySign(value, constant(-1), constant(0))
        : floorDivide(value, 1L << count);
  }

  private @Nullable Affine divide(Affine dividend, long divisor) {
    Affine rounded = bySign(dividend, dividend.plus(divisor - 1), dividend);
    return rounded == null ? null : floorDivide(rounded, divisor);
  }

  private @Nullable Affine floorDivide(Affine dividend, long divisor) {
    Affine multiples = dividend.multiplesOf(divisor);
    Affine rest = dividend.minus(multiples.times(divisor));
    long least = Math.floorDiv(rest.least(), divisor);
    if (Math.floorDiv(rest.greatest(), divisor) > Math.addExact(least, 1)) {
      return null;
    }
    Affine belowNext = rest.minus(constant(least + 1).times(divisor));
    return bySign(belowNext, multiples.plus(least), null);
  }

  private @Nullable Affine byZero(Affine value, Affine ifZero, Affine otherwise) {
    return bySign(value, otherwise, bySign(value.times(-1), otherwise, ifZero));
  }

  /** One of two values if the sign is the same at every index; if not, it notes where to cut. */
  private @Nullable Affine bySign(
      Affine value, @Nullable Affine ifNegative, @Nullable Affine otherwise) {
    if (value.greatest() < 0) {
      return ifNegative;
    }
    if (value.least() >= 0) {
      return otherwise;
    }
    firstCut = firstCut != null ? firstCut : value.signChange();
    return null;
  }

  private Affine truth(boolean holds) {
    return constant(holds ? 1 : 0);
  }

  private Affine constant(long value) {
    return Affine.constant(producer.shape(), value);
  }

  /** Whether the type's own arithmetic, which wraps, gives these values too. */
  private static boolean fits(Affine value, ScalarType type) {
    return type.canonical(value.least()) == value.least()
        && type.canonical(value.greatest()) == value.greatest()
        && (type.isSigned() || value.least() >= 0);
  }
}
