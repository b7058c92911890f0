package dev.fuselage.internal.ufunc;

import dev.fuselage.internal.array.DTypes;
import dev.fuselage.internal.scalar.FunctionBuilder;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.ScalarType;
import dev.fuselage.internal.scalar.Value;
import dev.fuselage.type.DType;
import java.util.ArrayList;
import java.util.List;

/**
 * An element function for particular dtypes.
 *
 * @param function takes the fields of each parameter in turn, and returns the fields of the result
 */
public record Overload(List<DType> parameters, DType result, ScalarFunction function) {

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
