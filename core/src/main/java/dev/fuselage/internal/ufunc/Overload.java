package dev.fuselage.internal.ufunc;

import dev.fuselage.NdArray;
import dev.fuselage.internal.array.ArrayHandle;
import dev.fuselage.internal.array.DTypes;
import dev.fuselage.internal.array.Forms;
import dev.fuselage.internal.scalar.FunctionBuilder;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.ScalarType;
import dev.fuselage.internal.scalar.Value;
import dev.fuselage.type.DType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/**
 * An element function for particular dtypes.
 *
 * @param function takes the fields of each parameter in turn and then the captured scalars, and
 *     returns the fields of the result
 */
public record Overload(
    List<DType> parameters, DType result, ScalarFunction function, Captures captures) {
  public Overload(List<DType> parameters, DType result, ScalarFunction function) {
    this(parameters, result, function, Captures.NONE);
  }

  /** Applies a function inside another, where {@code guard} holds. */
  @FunctionalInterface
  public interface Inner {
    List<Value> apply(Value guard, List<Value> first, List<Value> second);

    /** The only result of a function that is always applied. */
    default Value test(List<Value> first, List<Value> second) {
      return apply(first.getFirst().builder().constant(true), first, second).getFirst();
    }
  }

  /** A new lazy array, from operands of the parameters' dtypes. */
  public ArrayHandle map(List<NdArray> operands) {
    if (captures.tryToMap(function, operands) instanceof ArrayHandle mapped) {
      return mapped;
    }
    return captures == Captures.NONE
        ? Forms.lazyMap(result, function, operands, List.of())
        : captures.build(
            operands,
            inputs -> Forms.lazyMap(result, function, captures.after(inputs), captures.tables()));
  }

  /** The arrays for operands that {@link Builtin#plainOverload} gave this for. */
  public List<NdArray> arraysOf(Object[] given) {
    NdArray[] arrays = new NdArray[given.length];
    for (int i = 0; i < arrays.length; i++) {
      arrays[i] =
          given[i] instanceof ArrayHandle array
              ? array
              : Literal.ofPlain(given[i]).as(parameters.get(i));
    }
    return Arrays.asList(arrays);
  }

  /** A function that uses this one. Its body gets the fields of each of its parameters. */
  public Overload around(
      List<DType> outerParameters,
      DType outerResult,
      BiFunction<Inner, List<List<Value>>, List<Value>> body) {
    FunctionBuilder builder = new FunctionBuilder();
    List<List<Value>> arguments = new ArrayList<>();
    for (DType dtype : outerParameters) {
      arguments.add(builder.parameters(DTypes.element(dtype).types()));
    }
    List<Value> scalars = builder.parameters(scalarTypes());
    Inner inner =
        (guard, first, second) ->
            builder.inline(
                function,
                Stream.of(first, second, scalars).flatMap(List::stream).toList(),
                guard,
                table -> table);
    return new Overload(
        outerParameters, outerResult, builder.build(body.apply(inner, arguments)), captures);
  }

  public Overload withTable(NdArray table) {
    return new Overload(parameters, result, function, captures.withTable(table));
  }

  public List<ScalarType> scalarTypes() {
    return function
        .parameters()
        .subList(
            function.parameters().size() - captures.scalars().size(), function.parameters().size());
  }

  /** Builds one from a body that gets the fields of all its parameters. */
  public static Overload of(List<DType> parameters, DType result, ScalarFunction.Body body) {
    List<ScalarType> types = new ArrayList<>();
    for (DType dtype : parameters) {
      types.addAll(DTypes.element(dtype).types());
    }
    return new Overload(parameters, result, ScalarFunction.of(types, body));
  }

  /** The same, taking arrays as they are and casting them inside, so that it is one graph node. */
  public Overload accepting(List<OperandType> operands) {
    List<DType> given = new ArrayList<>();
    for (int i = 0; i < operands.size(); i++) {
      given.add(operands.get(i).weak() ? parameters.get(i) : operands.get(i).dtype());
    }
    if (given.equals(parameters)) {
      return this;
    }
    FunctionBuilder builder = new FunctionBuilder();
    List<Value> arguments = new ArrayList<>();
    for (int i = 0; i < given.size(); i++) {
      List<Value> fields = builder.parameters(DTypes.element(given.get(i)).types());
      arguments.addAll(Casts.convert(fields, given.get(i), parameters.get(i)));
    }
    return new Overload(
        List.copyOf(given), result, builder.build(builder.inline(function, arguments)));
  }
}
