package dev.fuselage.internal.storage;

import dev.fuselage.internal.graph.Definition;
import dev.fuselage.internal.graph.Node;
import dev.fuselage.internal.graph.View;
import dev.fuselage.internal.memory.Buffer;
import dev.fuselage.internal.memory.Element;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.memory.Threshold;
import dev.fuselage.internal.runtime.Backend;
import dev.fuselage.internal.runtime.Evaluator;
import dev.fuselage.internal.runtime.InPlaceWrite;
import dev.fuselage.internal.runtime.ShortLoops;
import dev.fuselage.internal.scalar.ScalarType;
import java.lang.ref.Reference;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.locks.StampedLock;
import java.util.function.Supplier;

/** Writes values to a view, as if they had all been computed first. */
public final class Assignment {
  private static final long SMALL = Threshold.SMALL_WRITE.value();

  private static final long MIDDLING = Threshold.MIDDLING.value();

  /** In pending operations. */
  private static final int LONGEST_WAIT = 64;

  private final Destination destination;
  private final Storage storage;
  private final Backend backend;

  private Assignment(Destination destination, Backend backend) {
    this.destination = destination;
    this.storage = destination.storage();
    this.backend = backend;
  }

  /**
   * Writes a view for each field, all of the destination's shape.
   *
   * @param values is asked while no other write can happen. It may read {@link Storage#current} of
   *     the destination, and the views themselves may be of any storage's.
   */
  public static void assign(Destination destination, Supplier<List<View>> values, Backend backend) {
    destination.storage().preserveAliases();
    synchronized (destination.storage()) {
      List<View> views = values.get();
      if (destination.layout().size() > 0) {
        new Assignment(destination, backend).write(views);
      }
    }
  }

  /** Writes one scalar that has no older version to keep, and tells whether it is such a one. */
  public static boolean trySet(Storage storage, ScalarType type, long offset, long bits) {
    synchronized (storage) {
      if (storage.isUnobserved()
          && storage.current().definition() instanceof Definition.Stored stored) {
        stored.buffer().set(type, offset, bits);
        return true;
      }
      return false;
    }
  }

  /** Writes one element, whose layout has no axes, from the bits of its fields. */
  public static void set(Destination destination, long[] bits, Backend backend) {
    Storage storage = destination.storage();
    storage.preserveAliases();
    synchronized (storage) {
      Buffer buffer = storage.buffer(backend);
      if (storage.isUnobserved()) {
        store(destination, bits, buffer);
        return;
      }
      // The store is under the lock too, or a reader's upload to a device could miss it.
      StampedLock lock = buffer.guard().lock();
      long stamp = lock.writeLock();
      try {
        destination.preserve(buffer);
        store(destination, bits, buffer);
      } finally {
        lock.unlockWrite(stamp);
      }
    }
  }

  private static void store(Destination destination, long[] bits, Buffer buffer) {
    for (int i = 0; i < bits.length; i++) {
      Element.Field field = destination.element().fields().get(i);
      buffer.set(field.type(), destination.layout().offset() + field.offset(), bits[i]);
    }
    Reference.reachabilityFence(buffer);
  }

  private void write(List<View> values) {
    Node old = storage.current();
    boolean symbolic = old.isSymbolic();
    for (View value : values) {
      symbolic |= value.node().isSymbolic();
    }
    if (symbolic && storage.isForeign()) {
      throw new IllegalStateException(
          "a traced function cannot write to wrapped memory: return the value instead");
    }
    if (symbolic || isWorthAFreshBuffer(old)) {
      writeToFreshBuffer(old, values);
    } else if (!tryShortLoop(values)) {
      writeInPlace(destination.layout().size() <= SMALL ? stored(values) : values);
    }
  }

  private boolean tryShortLoop(List<View> values) {
    return destination.layout().size() < MIDDLING
        && backend.shortLoops() instanceof ShortLoops loops
        && ShortWrite.tryToStore(destination, storage.buffer(backend), values, loops);
  }

  /** Leaving the old buffer to its readers costs less than saving most of it for them. */
  private boolean isWorthAFreshBuffer(Node old) {
    // Only fields are carried over, and a view of another dtype may have written between them.
    boolean mayLoseBytes =
        old.element().hasPadding() && (old.isEvaluated() || !writesWholeElements(old.element()));
    return 2 * destination.byteCount() > old.byteSize()
        && !storage.isForeign()
        && (old.mayHaveReaders() || !old.isEvaluated())
        && !mayLoseBytes;
  }

  private boolean writesWholeElements(Element element) {
    return element.equals(destination.element())
        && destination.layout().isAligned(element.byteSize());
  }

  private void writeToFreshBuffer(Node old, List<View> values) {
    Element element = old.element();
    List<Layout> gaps =
        writesWholeElements(element)
            ? Gaps.around(destination.layout(), element.byteSize(), old.byteSize())
            : List.of(Layout.dense(new long[] {old.size()}, element.byteSize()));
    List<Definition.Piece> pieces = new ArrayList<>();
    for (Layout gap : gaps) {
      List<Layout> places = element.places(gap);
      List<View> kept = new ArrayList<>();
      for (int i = 0; i < places.size(); i++) {
        kept.add(new View(old, element.fields().get(i).type(), places.get(i)));
      }
      pieces.add(new Definition.Piece(kept, places));
    }
    pieces.add(new Definition.Piece(values, destination.places()));
    Node next = new Node(element, old.size(), new Definition.Assemble(pieces));
    old.markSuperseded();
    if (next.isSymbolic() || mayWait(next)) {
      // The values are now read after this call, so a write to their arrays must preserve them.
      markReadThroughout(next);
    } else {
      Evaluator.evaluate(List.of(next), backend);
    }
    storage.replace(next);
  }

  /**
   * An earlier version that was left lazy has had what it reads marked, so the walk stops there.
   */
  private static void markReadThroughout(Node version) {
    Set<Node> seen = new HashSet<>();
    Deque<View> pending = new ArrayDeque<>(version.definition().reads());
    while (!pending.isEmpty()) {
      Node node = pending.pop().node();
      node.markRead();
      if (seen.add(node) && !node.isSuperseded()) {
        pending.addAll(node.definition().reads());
      }
    }
  }

  /**
   * Whether a version may stay lazy. The steps of a stencil are then planned together, and take
   * turns with two buffers, where each would otherwise wait for the collector to find that the last
   * one's is dead.
   */
  private boolean mayWait(Node version) {
    return version.isRepeatable()
        && version.size() > SMALL
        && (version.size() >= MIDDLING || backend.shortLoops() == null)
        && version.depth() < LONGEST_WAIT
        && version.byteSize() < Threshold.GRAPH_BYTES.value() / version.depth()
        && !Evaluator.isOvergrown(version);
  }

  private void writeInPlace(List<View> values) {
    Buffer buffer = storage.buffer(backend);
    Definition.Piece piece = new Definition.Piece(values, destination.places());
    InPlaceWrite write =
        new InPlaceWrite(
            destination.element(), buffer, new Definition.Assemble(List.of(piece)), backend);
    if (write.readsWhatItOverwrites()) {
      writeInPlace(InPlaceWrite.copies(values, backend));
    } else {
      write.run(0, () -> destination.preserve(buffer));
    }
  }

  /** The values, with any small node behind them evaluated, so that it holds no old version. */
  private List<View> stored(List<View> values) {
    List<Node> small = new ArrayList<>();
    for (View value : values) {
      if (value.node().size() <= SMALL
          && !(value.node().definition() instanceof Definition.Source)) {
        small.add(value.node());
      }
    }
    Evaluator.evaluate(small, backend);
    return values;
  }
}
