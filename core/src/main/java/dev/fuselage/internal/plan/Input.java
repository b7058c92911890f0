package dev.fuselage.internal.plan;

import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.scalar.ScalarType;
import java.util.function.UnaryOperator;

/** Where a kernel gets one argument of its function, for each index of its loop. */
public sealed interface Input permits Access, Input.Scalar, Input.Position {
  ScalarType type();

  /** This input with its layout changed, if it has one. */
  default Input relaid(UnaryOperator<Layout> change) {
    if (this instanceof Access access) {
      return access.with(change.apply(access.layout()));
    }
    return this instanceof Position position ? new Position(change.apply(position.layout())) : this;
  }

  /** The same value for every index. */
  record Scalar(ScalarType type, long bits) implements Input {}

  /** The number that {@code layout} gives for the index. */
  record Position(Layout layout) implements Input {
    @Override
    public ScalarType type() {
      return ScalarType.I64;
    }
  }
}
