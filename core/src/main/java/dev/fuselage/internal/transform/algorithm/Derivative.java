package dev.fuselage.internal.transform.algorithm;

import dev.fuselage.NdArray;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The derivative of one call at one point. In every list, null stands for zeros. */
public interface Derivative {
  /** The results' tangents, from those of the operands, of which at least one is given. */
  List<@Nullable NdArray> tangents(List<@Nullable NdArray> ofOperands);

  /** One whose formula cannot be transposed, as it sends a tangent through the same algorithm. */
  interface TwoWay extends Derivative {
    /** The operands' cotangents, from those of the results, of which at least one is given. */
    List<@Nullable NdArray> cotangents(List<@Nullable NdArray> ofResults);
  }
}
