package dev.fuselage.internal.storage;

import dev.fuselage.internal.graph.Combiner;
import dev.fuselage.internal.graph.Definition;
import dev.fuselage.internal.graph.Node;
import dev.fuselage.internal.graph.Undo;
import dev.fuselage.internal.graph.View;
import dev.fuselage.internal.memory.Buffer;
import dev.fuselage.internal.memory.Element;
import dev.fuselage.internal.memory.JavaArrays;
import dev.fuselage.internal.memory.Threshold;
import dev.fuselage.internal.plan.Lists;
import dev.fuselage.internal.runtime.Backend;
import dev.fuselage.internal.runtime.History;
import dev.fuselage.internal.runtime.InPlaceWrite;
import dev.fuselage.internal.runtime.ShortEvaluation;
import dev.fuselage.internal.runtime.ShortLoops;
import dev.fuselage.internal.runtime.ShortScatter;
import java.lang.foreign.ValueLayout;
import java.lang.ref.Reference;
import java.util.List;
import java.util.concurrent.locks.StampedLock;
import org.jspecify.annotations.Nullable;

/** Writes values to computed places in a storage. */
public final class ScatteredWrite {
  private ScatteredWrite() {}

  /**
   * Writes, or combines with what is there, as {@link Definition.Scatter} says.
   *
   * @param offsets of whole elements, in bytes from the start of the storage
   */
  public static void scatter(
      Storage storage,
      Element element,
      View offsets,
      List<View> values,
      @Nullable Combiner combiner,
      Backend backend) {
    if (offsets.layout().size() == 0) {
      return;
    }
    storage.preserveAliases();
    synchronized (storage) {
      Node old = storage.current();
      Definition inPlace = new Definition.Scatter(List.of(), offsets, values, combiner);
      if (old.isSymbolic() || inPlace.reads().stream().anyMatch(view -> view.node().isSymbolic())) {
        if (storage.isForeign() || !element.equals(old.element())) {
          throw new IllegalStateException(
              "a traced function can write by index only to an array that it made");
        }
        List<View> initial = old.fields(new long[] {old.size()});
        storage.replace(
            new Node(
                element, old.size(), new Definition.Scatter(initial, offsets, values, combiner)));
      } else {
        scatterInPlace(storage, element, offsets, values, combiner, backend);
      }
    }
  }

  private static void scatterInPlace(
      Storage storage,
      Element element,
      View offsets,
      List<View> values,
      @Nullable Combiner combiner,
      Backend backend) {
    Buffer buffer = storage.buffer(backend);
    long undoBytes = 2L * Long.BYTES * offsets.layout().size();
    boolean savesElements =
        storage.current().mayHaveReaders()
            && backend.memory() == null
            && buffer.deviceMemory() == null
            && undoBytes < buffer.byteSize()
            && offsets.layout().size() <= JavaArrays.MAX_LENGTH;
    if (offsets.layout().size() < Threshold.MIDDLING.value()
        && backend.shortLoops() instanceof ShortLoops loops
        && buffer.residence() == null) {
      List<View> copies = InPlaceWrite.copies(Lists.concat(List.of(offsets), values), backend);
      Runnable preserve =
          () -> preserve(storage, element, buffer, savesElements ? copies.getFirst() : null);
      ShortScatter scatter = new ShortScatter(new ShortEvaluation(loops), element, combiner);
      if (tryUnderLock(scatter, copies, buffer, preserve)) {
        return;
      }
    }
    View places =
        savesElements ? InPlaceWrite.copies(List.of(offsets), backend).getFirst() : offsets;
    InPlaceWrite write =
        new InPlaceWrite(
            element, buffer, new Definition.Scatter(List.of(), places, values, combiner), backend);
    if (write.readsWhatItOverwrites()) {
      View copied =
          savesElements ? places : InPlaceWrite.copies(List.of(offsets), backend).getFirst();
      Definition fromCopies =
          new Definition.Scatter(List.of(), copied, InPlaceWrite.copies(values, backend), combiner);
      write = new InPlaceWrite(element, buffer, fromCopies, backend);
    }
    write.run(0, () -> preserve(storage, element, buffer, savesElements ? places : null));
  }

  private static boolean tryUnderLock(
      ShortScatter scatter, List<View> offsetsAndValues, Buffer buffer, Runnable preserve) {
    StampedLock lock = buffer.guard().lock();
    long stamp = lock.writeLock();
    try {
      preserve.run();
      return buffer.residence() == null
          && scatter.tryToRun(
              offsetsAndValues.getFirst(),
              offsetsAndValues.subList(1, offsetsAndValues.size()),
              buffer);
    } finally {
      lock.unlockWrite(stamp);
    }
  }

  /** Saves the elements at the stored offsets, or with none the whole buffer. */
  private static void preserve(
      Storage storage, Element element, Buffer buffer, @Nullable View stored) {
    if (stored == null) {
      storage.preserveAll(buffer);
      return;
    }
    Buffer places = History.of(stored.node()).buffer();
    long undoBytes = 2L * Long.BYTES * stored.layout().size();
    long[] offsets = places.segment().toArray(ValueLayout.JAVA_LONG);
    Reference.reachabilityFence(places);
    for (Element.Field field : element.fields()) {
      storage.preserve(
          buffer, undoBytes, () -> Undo.save(buffer, field.type(), offsets, field.offset()));
    }
  }
}
