package dev.fuselage.internal.array;

import dev.fuselage.NdArray;
import dev.fuselage.internal.storage.Storage;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/** A program's function, run on the arguments themselves and not as a {@link Trace}. */
public final class InlinedCall {
  private InlinedCall() {}

  /** What the call gives, such that a write to one result reaches no other array. */
  public static List<NdArray> results(Supplier<List<NdArray>> call) {
    int era = Storage.startEra();
    Set<Storage> taken = new HashSet<>();
    List<NdArray> results = new ArrayList<>();
    for (NdArray result : call.get()) {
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
  public static NdArray readOnly(NdArray argument) {
    ArrayHandle handle = ArrayHandle.of(argument);
    return handle.layoutIfPlaced() == null ? argument.copy() : handle.readOnly();
  }
}
