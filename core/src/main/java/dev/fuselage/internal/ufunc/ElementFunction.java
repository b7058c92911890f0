package dev.fuselage.internal.ufunc;

import dev.fuselage.type.DType;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a {@link dev.fuselage.Ufunc} computes for one element: a built-in, or a lifted lambda. */
public interface ElementFunction {

  /** Its name, for messages. */
  String name();

  /** The number of operands. */
  int arity();

  /**
   * The form that operands of these types call for. This is asked on every application, so it
   * should be quick. Operands are cast to its parameters, and weak scalars must fit them.
   *
   * @throws dev.fuselage.error.DTypeException if there is none
   */
  Overload overload(List<OperandType> operands);

  /** The form for arrays that all have {@code dtype}. */
  default Overload on(DType dtype) {
    return overload(Collections.nCopies(arity(), OperandType.strong(dtype)));
  }

  /** Given only by an associative operator that also commutes. */
  default @Nullable Neutral neutral() {
    return null;
  }

  /** The result of reducing no elements, or null if that is an error. */
  default @Nullable Number identity() {
    Neutral neutral = neutral();
    return neutral == null ? null : neutral.identity();
  }
}
