package dev.fuselage.internal.lift;

import dev.fuselage.internal.record.ElementCodec;
import dev.fuselage.internal.record.ValueTypes;
import dev.fuselage.internal.ufunc.ElementFunction;
import dev.fuselage.internal.ufunc.OperandType;
import dev.fuselage.internal.ufunc.Overload;
import dev.fuselage.type.DType;
import dev.fuselage.type.StructType;
import java.util.ArrayList;
import java.util.List;

/**
 * A lambda as the function of a ufunc. Operands are cast to the types that its parameters declare.
 */
public final class LambdaFunction implements ElementFunction {
  private final Object lambda;
  private final Class<?> face;
  private final List<Class<?>> declared;

  public LambdaFunction(Object lambda, Class<?> face) {
    this.lambda = lambda;
    this.face = face;
    this.declared = Lambdas.typeOf(lambda, face).parameterList();
  }

  public Object lambda() {
    return lambda;
  }

  public Class<?> face() {
    return face;
  }

  @Override
  public String name() {
    return "lambda";
  }

  @Override
  public int arity() {
    return declared.size();
  }

  @Override
  public Overload overload(List<OperandType> operands) {
    List<ElementCodec<?>> parameters = new ArrayList<>();
    for (Class<?> type : declared) {
      parameters.add(codec(type, operands.get(parameters.size()).dtype()).requireUsable());
    }
    Lambdas.Bound bound = Lambdas.bind(lambda, new Use(face, parameters, null));
    bound.result().withoutLabels().requireUsable();
    return bound.overload();
  }

  private static ElementCodec<?> codec(Class<?> type, DType operand) {
    if ((type.isRecord() && operand instanceof StructType) || ValueTypes.dtypeOf(type) != null) {
      return ElementCodec.of(type, operand);
    }
    return Primitives.isBox(type) || type.isRecord() || type.isEnum()
        ? ElementCodec.of(type)
        : ElementCodec.of(operand);
  }
}
