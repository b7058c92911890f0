package dev.fuselage.internal.lift;

import dev.fuselage.internal.loader.Origins;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Why a lambda runs as plain Java.
 *
 * @param place null if the lambda has no line of its own, as a method reference has not
 * @param reason completes "because it ..."
 */
record Refusal(@Nullable String place, String reason) implements Lifted {
  /** The message for the call of an operation that is under way on this thread. */
  String describe() {
    return "the lambda at "
        + Objects.requireNonNullElseGet(place, Origins::caller)
        + " cannot be compiled, because it "
        + reason;
  }
}
