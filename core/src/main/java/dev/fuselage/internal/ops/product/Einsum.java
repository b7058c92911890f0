package dev.fuselage.internal.ops.product;

import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.error.DTypeException;
import dev.fuselage.internal.memory.Memo;
import dev.fuselage.internal.ufunc.Casts;
import dev.fuselage.type.DType;
import dev.fuselage.type.StructType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** An Einstein sum of operands of some shapes, as a series of products of two. */
public final class Einsum {
  /** Choosing an order takes time that grows with the cube of their number. */
  private static final int MOST_OPERANDS = 256;

  /** By the subscripts, and then the rank and the extents of each operand. */
  private static final Memo<List<Object>, Einsum> PLANNED = new Memo<>(256);

  private final Subscripts subscripts;
  private final ContractionOrder order;

  private Einsum(Subscripts subscripts) {
    this.subscripts = subscripts;
    this.order = new ContractionOrder(subscripts);
  }

  public static NdArray of(String subscripts, List<? extends NdArray> operands) {
    return planned(subscripts, operands).apply(operands);
  }

  /** For each step, the positions of the two factors that it replaces by one at the end. */
  public static List<List<Integer>> path(String subscripts, List<? extends NdArray> operands) {
    return planned(subscripts, operands).order.steps().stream()
        .map(step -> List.of(step.first(), step.second()))
        .toList();
  }

  private static Einsum planned(String text, List<? extends NdArray> operands) {
    if (operands.size() > MOST_OPERANDS) {
      throw new IllegalArgumentException(
          "einsum takes up to " + MOST_OPERANDS + " operands, not " + operands.size());
    }
    List<long[]> shapes = new ArrayList<>();
    List<Object> key = new ArrayList<>(List.of(text));
    for (NdArray operand : operands) {
      shapes.add(operand.shape());
      key.add(operand.ndim());
      for (long extent : shapes.getLast()) {
        key.add(extent);
      }
    }
    return PLANNED.get(key, () -> new Einsum(new Subscripts(text, shapes)));
  }

  private NdArray apply(List<? extends NdArray> operands) {
    int[] output = subscripts.output();
    if (operands.size() == 1 && subscripts.sumsNothing()) {
      return new Factor(operands.getFirst(), subscripts.input(0)).along(output);
    }
    DType dtype = commonType(operands);
    if (subscripts.hasNoTerms()) {
      return Nd.zeros(dtype, subscripts.shape(output));
    }
    List<Factor> factors = new ArrayList<>();
    for (NdArray operand : operands) {
      factors.add(factor(operand, factors.size(), Products.workingType(dtype)));
    }
    for (ContractionOrder.Step step : order.steps()) {
      Factor second = factors.remove(step.second());
      Factor first = factors.remove(step.first());
      factors.add(Contraction.of(subscripts, first, second, step.kept(), factors.isEmpty()));
    }
    Factor result = factors.getFirst();
    boolean isNew = operands.size() > 1 || (subscripts.varying(0) & ~order.shared()) != 0;
    return isNew && Arrays.equals(result.labels(), Factor.within(output, result.set()))
        ? Casts.to(result.array().reshape(subscripts.shape(output)), dtype)
        : Casts.copy(result.along(output), dtype);
  }

  /** An operand's diagonal, without axes of extent 1, summed along the labels that it alone has. */
  private Factor factor(NdArray operand, int position, DType dtype) {
    int[] labels = subscripts.input(position);
    Factor view =
        new Factor(operand, labels).arranged(Factor.within(labels, subscripts.varying(position)));
    return new Factor(Casts.to(view.array(), dtype), view.labels()).summedTo(order.shared());
  }

  private static DType commonType(List<? extends NdArray> operands) {
    for (NdArray operand : operands) {
      if (operand.dtype() instanceof StructType) {
        throw new DTypeException("einsum multiplies numbers, not " + operand.dtype());
      }
    }
    return Nd.resultType(operands.toArray());
  }
}
