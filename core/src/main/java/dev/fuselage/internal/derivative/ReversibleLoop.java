package dev.fuselage.internal.derivative;

import dev.fuselage.internal.scalar.Value;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A loop that has been built so that cotangents can be taken back through it. */
interface ReversibleLoop {
  List<Value> finalState();

  /** The cotangents of the loop's inputs, from those of its end, numbered as the body's results. */
  List<@Nullable Differential> pullBack(List<@Nullable Differential> cotangents);
}
