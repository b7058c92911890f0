package dev.fuselage.internal.array;

import dev.fuselage.NdArray;
import dev.fuselage.internal.storage.Storage;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;

/**
 * Runs a program's function on the arguments themselves. As with a {@link Trace}, it cannot write
 * to them, and a write to one of its results reaches no other array.
 */
public final class InlinedCall {
  private InlinedCall() {}

  public static List<NdArray> of(UnaryOperator<List<NdArray>> function, List<NdArray> arguments) {
    List<NdArray> guarded = arguments.stream().map(InlinedCall::readOnly).toList();
    int era = Storage.startEra();
    Set<Storage> taken = new HashSet<>();
    List<NdArray> results = new ArrayList<>();
    for (NdArray result : function.apply(guarded)) {
      ArrayHandle handle = ArrayHandle.of(result);
      boolean isOwn =
          handle.takesWrites()
              && handle.placedStorage() instanceof Storage storage
              && !storage.isOlderThan(era)
              && taken.add(storage);
      results.add(isOwn || handle.isWeak() ? result : result.copy());
    }
    return List.copyOf(results);
  }

  /** A view of a selection would need its length, which a traced one lacks. */
  private static NdArray readOnly(NdArray argument) {
    ArrayHandle handle = ArrayHandle.of(argument);
    return handle.layoutIfPlaced() == null ? argument.copy() : handle.readOnly();
  }
}
