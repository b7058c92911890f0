package dev.fuselage.internal.transform;

import dev.fuselage.NdArray;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How one kind of node is differentiated. A null array is zero. A rule implements {@link
 * #tangents}, {@link #cotangents} or both, and one that it leaves out is the other's transpose.
 * That other must then be built from operations which have both.
 */
interface Rule {
  /**
   * Those of the step's active operands with which its float results vary. Other methods see only
   * these as active, and are not called if there are none.
   */
  default BitSet varying(Step step) {
    return step.active();
  }

  /** Which zeros the rule itself puts in derivatives. */
  default Masking masking(Step step) {
    return Masking.NONE;
  }

  /**
   * Forward mode.
   *
   * @param operands a tangent for each operand, with that operand's type, shape and strides; not
   *     all are null
   * @return one for each of the step's results, which broadcasts to its shape
   */
  default List<@Nullable NdArray> tangents(Step step, List<@Nullable NdArray> operands) {
    return Transposition.tangents(this, step, operands);
  }

  /**
   * Reverse mode.
   *
   * @param results a cotangent for each of the step's results, of its type and shape; not all are
   *     null
   */
  default List<Contribution> cotangents(Step step, List<@Nullable NdArray> results) {
    return Transposition.cotangents(this, step, results);
  }
}
