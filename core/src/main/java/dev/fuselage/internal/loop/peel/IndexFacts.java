package dev.fuselage.internal.loop.peel;

import static dev.fuselage.internal.loop.peel.Affine.ONE;
import static dev.fuselage.internal.loop.peel.Affine.ZERO;

import dev.fuselage.internal.loop.peel.IndexArithmetic.Step;
import dev.fuselage.internal.scalar.Arithmetic;
import dev.fuselage.internal.scalar.FunctionBuilder;
import dev.fuselage.internal.scalar.Instruction;
import dev.fuselage.internal.scalar.Operation;
import dev.fuselage.internal.scalar.Primitive;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.ScalarType;
import dev.fuselage.internal.scalar.Value;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Which integers of a function are linear in the indices of a box, and which tests those decide.
 *
 * <p>At a test that changes along one axis, the box sheds its smaller side and the walk goes on.
 * What held before still holds, so one pass finds the interior of a stencil.
 */
public final class IndexFacts {
  private final IndexArithmetic arithmetic;
  private final ScalarFunction function;
  private final Peeler peeler;

  /** A decided test is the constant 0 or 1. */
  private final @Nullable Affine[] values;

  private Box box;

  /** Whether the box has been too large to settle something, and whether it has shrunk since. */
  private boolean missed;

  private boolean mayKnowMore;

  /** Gives the value of a table access in a new function, or null to copy it as it is. */
  @FunctionalInterface
  public interface Accesses {
    @Nullable Value replace(int position, List<Value> inputs);
  }

  /** Knows nothing until {@link #derive}. */
  IndexFacts(IndexArithmetic arithmetic, Box box, Peeler peeler) {
    this.arithmetic = arithmetic;
    this.function = arithmetic.function;
    this.peeler = peeler;
    this.values = new Affine[function.instructions().size()];
    this.box = box;
  }

  void derive(@Nullable Affine[] arguments) {
    do {
      missed = false;
      mayKnowMore = false;
      for (Step step : arithmetic.steps) {
        try {
          Affine value = derive(step, arguments);
          values[step.position()] = value != null && fits(value, step.type()) ? value : null;
        } catch (ArithmeticException overflow) {
          values[step.position()] = null;
        }
      }
    } while (mayKnowMore);
  }

  public Box box() {
    return box;
  }

  public @Nullable Affine valueAt(int position) {
    return values[position];
  }

  /** Whether a bool has this value at every index. */
  public boolean isAlways(int position, boolean truth) {
    return isConstant(position, truth ? 1 : 0);
  }

  /** Two bits for each test, which are equal wherever {@link #copy} would make the same tests. */
  public BitSet outcomes() {
    BitSet outcomes = new BitSet(2 * arithmetic.tests.length);
    for (int i = 0; i < arithmetic.tests.length; i++) {
      if (values[arithmetic.tests[i]] instanceof Affine test && test.isConstant()) {
        outcomes.set(2 * i + (int) test.value());
      }
    }
    return outcomes;
  }

  /** Copies the function without its decided tests, and gives its results. */
  public List<Value> copy(FunctionBuilder builder, List<Value> arguments, Accesses accesses) {
    List<Value> copies = new ArrayList<>();
    for (Instruction instruction : function.instructions()) {
      int position = copies.size();
      List<Value> inputs = instruction.inputs().stream().map(copies::get).toList();
      if (instruction.operation() instanceof Operation.TableAccess
          && accesses.replace(position, inputs) instanceof Value replacement) {
        copies.add(replacement);
      } else if (instruction.type() == ScalarType.BOOL
          && (isAlways(position, true) || isAlways(position, false))) {
        copies.add(builder.constant(isAlways(position, true)));
      } else if (instruction.operation() instanceof Operation.Parameter(int index)) {
        copies.add(arguments.get(index));
      } else {
        copies.add(builder.copy(instruction, inputs, builder.constant(true), table -> table));
      }
    }
    return function.results().stream().map(copies::get).toList();
  }

  private @Nullable Affine derive(Step step, @Nullable Affine[] arguments) {
    if (step.operation() instanceof Primitive primitive) {
      return derive(primitive, step);
    }
    if (step.operation() instanceof Operation.Parameter parameter) {
      return arguments[parameter.index()] instanceof Affine argument ? argument.within(box) : null;
    }
    return Affine.constant(((Operation.Constant) step.operation()).bits());
  }

  private @Nullable Affine derive(Primitive primitive, Step step) {
    int first = step.first();
    int last = step.last();
    if (primitive == Primitive.SELECT) {
      return isAlways(first, true)
          ? values[function.instruction(step.position()).input(1)]
          : isAlways(first, false) ? values[last] : null;
    }
    if (step.type() == ScalarType.BOOL
        && (primitive == Primitive.AND || primitive == Primitive.OR)) {
      boolean absorbing = primitive == Primitive.OR;
      if (isAlways(first, absorbing) || isAlways(last, absorbing)) {
        return absorbing ? ONE : ZERO;
      }
    }
    if (primitive == Primitive.LESS_EQUAL
        && isConstant(first, 0)
        && signOfXor(last) instanceof Affine sign) {
      return bySign(sign, ZERO, ONE);
    }
    if (!(values[first] instanceof Affine a && values[last] instanceof Affine b)) {
      return null;
    }
    if (a.isConstant() && b.isConstant()) {
      ScalarType operand = function.instruction(last).type();
      return Affine.constant(
          Arithmetic.apply(primitive, operand, step.type(), a.value(), b.value()));
    }
    return linear(primitive, a, b, step.type().bitSize());
  }

  private @Nullable Affine linear(Primitive primitive, Affine a, Affine b, int bitSize) {
    boolean shifts = b.isConstant() && b.value() >= 0 && b.value() < bitSize;
    boolean divides = b.isConstant() && b.value() > 0;
    return switch (primitive) {
      case CONVERT -> a;
      case NEG -> a.times(-1);
      case ADD -> a.plus(b);
      case SUB -> a.minus(b);
      case MUL -> a.isConstant() ? b.times(a.value()) : b.isConstant() ? a.times(b.value()) : null;
      case SHIFT_LEFT -> shifts ? a.times(Math.powExact(2L, (int) b.value())) : null;
      case SHIFT_RIGHT -> shifts ? shiftRight(a, b.value()) : null;
      case DIV -> divides ? divide(a, b.value()) : null;
      case REM ->
          divides && divide(a, b.value()) instanceof Affine quotient
              ? a.minus(quotient.times(b.value()))
              : null;
      case LESS -> bySign(a.minus(b), ONE, ZERO);
      case LESS_EQUAL -> bySign(b.minus(a), ZERO, ONE);
      case EQUAL -> byZero(a.minus(b), ONE, ZERO);
      case NOT_EQUAL -> byZero(a.minus(b), ZERO, ONE);
      case MIN -> bySign(a.minus(b), a, b);
      case MAX -> bySign(a.minus(b), b, a);
      case ABS -> bySign(a, a.times(-1), a);
      default -> null;
    };
  }

  private boolean isConstant(int position, long wanted) {
    return values[position] instanceof Affine value
        && value.isConstant()
        && value.value() == wanted;
  }

  /** A value with the sign of {@code x ^ y}, by which {@code Math.floorMod} compares two signs. */
  private @Nullable Affine signOfXor(int position) {
    Instruction xor = function.instruction(position);
    return xor.operation() == Primitive.XOR
            && values[xor.input(1)] instanceof Affine y
            && y.least(box) >= 0
        ? values[xor.input(0)]
        : null;
  }

  private @Nullable Affine shiftRight(Affine value, long count) {
    return count == Long.SIZE - 1
        ? bySign(value, Affine.constant(-1), ZERO)
        : floorDivide(value, 1L << count);
  }

  private @Nullable Affine divide(Affine dividend, long divisor) {
    Affine rounded = bySign(dividend, dividend.plus(divisor - 1), dividend);
    return rounded == null ? null : floorDivide(rounded, divisor);
  }

  private @Nullable Affine floorDivide(Affine dividend, long divisor) {
    Affine multiples = dividend.multiplesOf(divisor);
    Affine rest = dividend.minus(multiples.times(divisor));
    long least = Math.floorDiv(rest.least(box), divisor);
    if (Math.floorDiv(rest.greatest(box), divisor) > Math.addExact(least, 1)) {
      return null;
    }
    Affine belowNext = rest.minus(Affine.constant(least + 1).times(divisor));
    return bySign(belowNext, multiples.plus(least), multiples.plus(least + 1));
  }

  private @Nullable Affine byZero(Affine value, Affine ifZero, Affine otherwise) {
    return bySign(value, otherwise, bySign(value.times(-1), otherwise, ifZero));
  }

  /** One of two values, if the sign is the same at every index or a cut can make it so. */
  private @Nullable Affine bySign(
      Affine value, @Nullable Affine ifNegative, @Nullable Affine otherwise) {
    if (value.least(box) >= 0) {
      return otherwise;
    }
    if (value.greatest(box) < 0) {
      return ifNegative;
    }
    if (value.signChange(box) instanceof Affine.Cut cut
        && peeler.cut(box, cut) instanceof Box kept) {
      box = kept;
      mayKnowMore |= missed || kept.extent(cut.axis()) == 1;
      return value.first(box) < 0 ? ifNegative : otherwise;
    }
    missed = true;
    return null;
  }

  /** Whether the type's own arithmetic, which wraps, gives these values too. */
  private boolean fits(Affine value, ScalarType type) {
    long least = value.least(box);
    long greatest = value.greatest(box);
    boolean fits =
        type.canonical(least) == least
            && type.canonical(greatest) == greatest
            && (type.isSigned() || least >= 0);
    missed |= !fits;
    return fits;
  }
}
