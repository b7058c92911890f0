package dev.fuselage.internal.ufunc;

import dev.fuselage.internal.array.ArrayHandle;
import dev.fuselage.internal.array.DTypes;
import dev.fuselage.internal.scalar.FunctionBuilder;
import dev.fuselage.internal.scalar.ScalarType;
import dev.fuselage.internal.scalar.Value;
import dev.fuselage.type.DType;
import dev.fuselage.type.StructType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** A ufunc from the table of {@link Builtins}, which makes each of its overloads once. */
public final class Builtin implements ElementFunction {
  private static final Map<String, Builtin> BY_NAME = new ConcurrentHashMap<>();

  /** Digits for plain numbers, beyond those of the dtypes. */
  private static final int WEAK_INTEGER = DTypes.INDEXES - 1;

  private static final int WEAK_FLOAT = DTypes.INDEXES - 2;

  public static final Builtin ADD = named("add");
  public static final Builtin MULTIPLY = named("multiply");
  public static final Builtin POWER = named("power");
  public static final Builtin WHERE = named("where");

  private static final Builtin FLOOR_DIVIDE = named("floor_divide");
  private static final Builtin REMAINDER = named("remainder");
  private static final Builtin HIGH_BITS = named("floor_divide_by_power_of_two");
  private static final Builtin LOW_BITS = named("remainder_by_power_of_two");

  private final String name;
  private volatile @Nullable Formula formula;
  private volatile Known[] known = {};
  private volatile Plain[] plain = {};

  /** An overload, by a digit for the type of each operand. */
  private record Plain(int key, Overload overload) {}

  private record Known(List<OperandType> operands, Overload overload) {
    boolean matches(List<OperandType> others) {
      for (int i = 0; i < operands.size(); i++) {
        OperandType mine = operands.get(i);
        if (!mine.dtype().equals(others.get(i).dtype()) || mine.weak() != others.get(i).weak()) {
          return false;
        }
      }
      return true;
    }
  }

  private Builtin(String name) {
    this.name = name;
  }

  /**
   * Looks {@code name} up in the table on first use, so that a program links only what it needs.
   */
  public static Builtin named(String name) {
    Builtin found = BY_NAME.get(name);
    if (found == null) {
      BY_NAME.putIfAbsent(name, new Builtin(name));
      return named(name);
    }
    return found;
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public int arity() {
    return formula().arity();
  }

  @Override
  public @Nullable Neutral neutral() {
    return formula().neutral();
  }

  /** A program uses few dtypes, so a scan beats hashing. A lost race only repeats the work. */
  @Override
  public Overload overload(List<OperandType> operands) {
    Known[] before = known;
    for (Known candidate : before) {
      if (candidate.matches(operands)) {
        return candidate.overload();
      }
    }
    Overload overload = exact(operands).accepting(operands);
    Known[] after = Arrays.copyOf(before, before.length + 1);
    after[before.length] = new Known(List.copyOf(operands), overload);
    known = after;
    return overload;
  }

  /**
   * The overload for the usual operands, found with no allocation: arrays of numbers, and doubles,
   * longs and ints beside them. It is null for others, and where their values matter too.
   */
  public @Nullable Overload plainOverload(Object[] given) {
    int key = 1;
    boolean anyArray = false;
    for (Object operand : given) {
      int digit = digitOf(operand);
      if (digit < 0) {
        return null;
      }
      key = key * DTypes.INDEXES + digit;
      anyArray |= digit < WEAK_FLOAT;
    }
    if (!anyArray || this == POWER || given.length != arity()) {
      return null;
    }
    Overload overload = null;
    for (Plain candidate : plain) {
      if (candidate.key == key) {
        overload = candidate.overload;
        break;
      }
    }
    overload = overload != null ? overload : addPlain(key, given);
    if ((this == FLOOR_DIVIDE || this == REMAINDER)
        && overload.result().isInteger()
        && isPowerOfTwo(given[1])) {
      return (this == REMAINDER ? LOW_BITS : HIGH_BITS).plainOverload(given);
    }
    return compares() && hasIntegerOutOfRange(given) ? null : overload;
  }

  /** Applies this function, inside another, to operands that all have {@code dtype}. */
  public List<Value> inline(DType dtype, List<Value> fields) {
    return fields.getFirst().builder().inline(on(dtype).function(), fields);
  }

  /** Whether it compares its operands. */
  public boolean compares() {
    return formula().typing() == Typing.COMPARISON;
  }

  private static int digitOf(Object operand) {
    if (operand instanceof ArrayHandle array) {
      return array.isWeak() || array.dtype() instanceof StructType
          ? -1
          : DTypes.indexOf(array.dtype());
    }
    return operand instanceof Double
        ? WEAK_FLOAT
        : operand instanceof Long || operand instanceof Integer ? WEAK_INTEGER : -1;
  }

  private static boolean isPowerOfTwo(Object operand) {
    long value = digitOf(operand) == WEAK_INTEGER ? ((Number) operand).longValue() : 0;
    return value > 0 && Long.bitCount(value) == 1;
  }

  private static boolean hasIntegerOutOfRange(Object[] pair) {
    int side = pair[0] instanceof ArrayHandle ? 1 : 0;
    DType other = ((ArrayHandle) pair[1 - side]).dtype();
    return other.isInteger()
        && digitOf(pair[side]) == WEAK_INTEGER
        && !Literal.ofPlain(pair[side]).fits(other);
  }

  private Overload addPlain(int key, Object[] given) {
    List<OperandType> types = new ArrayList<>();
    for (Object operand : given) {
      types.add(Operand.of(operand).type());
    }
    Overload overload = overload(types);
    Plain[] before = plain;
    Plain[] after = Arrays.copyOf(before, before.length + 1);
    after[before.length] = new Plain(key, overload);
    plain = after;
    return overload;
  }

  private Overload exact(List<OperandType> operands) {
    for (OperandType operand : operands) {
      if (operand.dtype().kind().compareTo(DType.Kind.FLOAT) > 0) {
        return FieldWise.overload(name, operands);
      }
    }
    return build(formula().typing().parameters(name, operands));
  }

  private Overload build(List<DType> parameters) {
    FunctionBuilder builder = new FunctionBuilder();
    List<Value> arguments = new ArrayList<>();
    boolean half = false;
    for (DType dtype : parameters) {
      Value stored = builder.parameter(DTypes.scalar(dtype));
      arguments.add(formula().takesHalves() ? stored : FloatBits.widen(stored));
      half |= dtype == DType.FLOAT16;
    }
    Value computed = formula().body().apply(arguments);
    Value result = half && computed.type().isFloat() ? computed.to(ScalarType.F16) : computed;
    return new Overload(parameters, DTypes.of(result.type()), builder.build(List.of(result)));
  }

  private Formula formula() {
    Formula found = formula;
    if (found == null) {
      found = Builtins.formula(name);
      formula = found;
    }
    return found;
  }
}
