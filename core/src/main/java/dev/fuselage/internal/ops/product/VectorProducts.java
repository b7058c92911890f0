package dev.fuselage.internal.ops.product;

import dev.fuselage.Index;
import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.internal.memory.Shapes;
import java.util.ArrayList;
import java.util.List;

/** Cross products. */
public final class VectorProducts {
  private VectorProducts() {}

  public static NdArray cross(NdArray a, NdArray b) {
    for (NdArray operand : List.of(a, b)) {
      if (operand.ndim() == 0 || operand.shape(-1) != 3) {
        throw new IllegalArgumentException(
            "a cross product needs a last axis of 3, unlike shape "
                + Shapes.format(operand.shape()));
      }
    }
    List<NdArray> components = new ArrayList<>();
    for (int axis = 0; axis < 3; axis++) {
      components.add(
          component(a, axis + 1)
              .mul(component(b, axis + 2))
              .sub(component(a, axis + 2).mul(component(b, axis + 1))));
    }
    return Nd.stack(components, -1);
  }

  private static NdArray component(NdArray vectors, int axis) {
    return vectors.slice(Index.ellipsis(), Index.at(axis % 3));
  }
}
