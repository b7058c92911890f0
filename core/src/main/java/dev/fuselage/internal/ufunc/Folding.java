package dev.fuselage.internal.ufunc;

import dev.fuselage.NdArray;
import dev.fuselage.internal.array.DTypes;
import dev.fuselage.internal.array.Forms;
import dev.fuselage.internal.graph.Combiner;
import dev.fuselage.internal.graph.Fold;
import dev.fuselage.internal.scalar.FunctionBuilder;
import dev.fuselage.internal.scalar.Instruction;
import dev.fuselage.internal.scalar.Operation;
import dev.fuselage.internal.scalar.Primitive;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.Value;
import dev.fuselage.type.DType;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Reduces and scans with an operator that has no declared identity, such as a lambda. */
public final class Folding {
  private final Overload operator;
  private final boolean associative;
  private final int fields;

  /** An operator of two tuples, whose result is one more. */
  public Folding(Overload operator, boolean associative) {
    this.operator = operator;
    this.associative = associative;
    this.fields = operator.function().results().size();
  }

  /**
   * The operator with its identity, if each field is just a sum, a product, an extreme or a bit
   * operation of the same field of both operands; otherwise null. Such an operator vectorises.
   */
  public @Nullable Combiner asCommutative() {
    if (!operator.captures().isEmpty()) {
      return null;
    }
    return Functions.cached(
            List.of("commuting", operator.function(), associative),
            () -> Optional.ofNullable(findIdentity()))
        .orElse(null);
  }

  private @Nullable Combiner findIdentity() {
    ScalarFunction function = operator.function();
    List<Long> identity = new ArrayList<>();
    for (int i = 0; i < fields && !function.hasEffect(); i++) {
      Instruction result = function.instruction(function.results().get(i));
      Set<Operation> operands =
          result.inputs().stream()
              .map(input -> function.instruction(input).operation())
              .collect(Collectors.toSet());
      Neutral neutral = neutralOf(result.operation());
      if (neutral == null
          || !operands.equals(
              Set.of(new Operation.Parameter(i), new Operation.Parameter(fields + i)))
          || (!associative && result.type().isFloat())) {
        return null;
      }
      // Only -0.0 leaves every float as it is.
      identity.add(
          neutral == Neutral.ZERO && result.type().isFloat()
              ? result.type().bitsOf(-0.0)
              : neutral.bits(DTypes.of(result.type())).getFirst());
    }
    return identity.isEmpty() ? null : new Combiner(function, identity);
  }

  /** Folds along an axis that is not empty, to {@code dtype}: the last fields of the tuple. */
  public NdArray reduce(DType dtype, List<NdArray> operands, int axis) {
    if (asCommutative() instanceof Combiner combiner) {
      return Forms.reduce(dtype, operands, 1L << axis, fold(combiner, dtype));
    }
    Captures captures = operator.captures();
    return captures.build(
        operands,
        inputs ->
            Forms.reduceInOrder(
                dtype, captures.after(inputs), axis, fold(inOrder(), dtype), captures.tables()));
  }

  /** The running folds, as for {@link #reduce}. */
  public NdArray scan(DType dtype, List<NdArray> operands, int axis) {
    Captures captures = operator.captures();
    return captures.build(
        operands,
        inputs ->
            Forms.scan(
                dtype, captures.after(inputs), axis, fold(inOrder(), dtype), captures.tables()));
  }

  /**
   * Captured scalars travel as further fields of every tuple, so that other values need no new
   * code.
   */
  private Combiner inOrder() {
    if (operator.captures().fallback() != null) {
      return Combiner.leftToRight(carryingScalars()); // plain Java has a new function each time
    }
    List<?> key = List.of("in order", operator.function(), operator.captures().scalars().size());
    return new Combiner(Functions.cached(key, this::carryingScalars), List.of(), associative);
  }

  private ScalarFunction carryingScalars() {
    FunctionBuilder builder = new FunctionBuilder();
    List<Value> arguments = builder.parameters(operator.function().resultTypes());
    builder.parameters(operator.scalarTypes());
    arguments.addAll(builder.parameters(operator.function().resultTypes()));
    List<Value> scalars = builder.parameters(operator.scalarTypes());
    arguments.addAll(scalars);
    List<Value> results = new ArrayList<>(builder.inline(operator.function(), arguments));
    results.addAll(scalars);
    return builder.build(results);
  }

  private Fold fold(Combiner combiner, DType dtype) {
    int first = fields - DTypes.element(dtype).fields().size();
    return new Fold(
        combiner,
        Functions.cached(
            List.of("fields", combiner.types(), first, fields),
            () -> ScalarFunction.of(combiner.types(), (f, x) -> x.subList(first, fields))),
        List.of());
  }

  private static @Nullable Neutral neutralOf(Operation operation) {
    return switch (operation) {
      case Primitive.ADD, Primitive.OR, Primitive.XOR -> Neutral.ZERO;
      case Primitive.MUL -> Neutral.ONE;
      case Primitive.AND -> Neutral.ALL_BITS;
      case Primitive.MIN -> Neutral.HIGHEST;
      case Primitive.MAX -> Neutral.LOWEST;
      default -> null;
    };
  }
}
