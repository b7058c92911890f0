package dev.fuselage.spark.internal.plan;

import java.util.List;
import scala.Product;

/** Catalyst takes every node for a Scala case class, and copies it through a public constructor. */
interface CaseClass extends Product {
  /** The constructor's arguments. */
  List<Object> fields();

  @Override
  default int productArity() {
    return fields().size();
  }

  @Override
  default Object productElement(int index) {
    return fields().get(index);
  }

  @Override
  default boolean canEqual(Object other) {
    return getClass().isInstance(other);
  }
}
