package dev.fuselage.internal.array;

import dev.fuselage.NdArray;
import dev.fuselage.internal.graph.Combiner;
import dev.fuselage.internal.graph.View;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.scalar.AtomicUpdate;
import dev.fuselage.internal.storage.Assignment;
import dev.fuselage.internal.storage.Destination;
import dev.fuselage.internal.storage.ScatteredWrite;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Changes arrays. Every write happens at the call, and expressions built before it do not see it.
 */
public final class Writes {
  private Writes() {}

  /** Writes {@code values}, which have the target's dtype and broadcast to its shape. */
  public static void assign(NdArray target, NdArray values) {
    ArrayHandle to = writable(target);
    ArrayHandle from = ArrayHandle.of(values);

    // Another wrap of the same memory is read as a version, which the write then preserves.
    boolean isAlias = from.storage() != to.storage() && from.sharesStorageWith(to);
    if (isAlias || from.isSymbolic() || to.isSymbolic()) {
      TracedFunction.requireOwn(to, from);
      List<View> views = fields(from, to);
      Assignment.assign(destination(to), () -> views, to.backend());
    } else {
      Assignment.assign(destination(to), () -> fields(from.transientView(), to), to.backend());
    }
  }

  /**
   * Writes {@code change} of the target's own values, which is how {@code a += b} avoids a copy.
   * The function must only build lazy arrays, and neither they nor its argument may outlive the
   * call.
   */
  public static void update(NdArray target, UnaryOperator<NdArray> change) {
    ArrayHandle to = writable(target);
    if (to.isSymbolic() || to.storage().hasAliases() || Tracing.isActive()) {
      assign(target, change.apply(target));
    } else {
      Assignment.assign(
          destination(to),
          () -> fields(ArrayHandle.of(change.apply(to.transientView())), to),
          to.backend());
    }
  }

  /** Writes the scalar at {@code byteOffset} in the target's storage. */
  public static void set(NdArray target, long byteOffset, long bits) {
    ArrayHandle to = writable(target);
    if (!Assignment.trySet(
        to.storage(),
        to.element().field(0).type(),
        byteOffset + to.element().field(0).offset(),
        bits)) {
      set(to, byteOffset, new long[] {bits});
    }
  }

  /** Writes the element at {@code byteOffset} in the target's storage, from its fields' bits. */
  public static void set(NdArray target, long byteOffset, long[] bits) {
    ArrayHandle to = writable(target);
    Layout place = Layout.SCALAR.shifted(byteOffset);
    Destination destination = new Destination(to.storage(), to.element(), place);
    if (to.isSymbolic()) {
      List<View> views = new ArrayList<>();
      for (int i = 0; i < bits.length; i++) {
        views.add(View.constant(to.element().fields().get(i).type(), bits[i], place.shape()));
      }
      Assignment.assign(destination, () -> views, to.backend());
    } else {
      Assignment.set(destination, bits, to.backend());
    }
  }

  /** Atomically updates the scalar at {@code byteOffset} in the storage, and gives its old bits. */
  public static long atomic(
      NdArray target, long byteOffset, AtomicUpdate update, long first, long second) {
    ArrayHandle to = writable(target);
    synchronized (to.storage()) {
      long old = Reads.bits(to, 0, byteOffset);
      set(to, byteOffset, update.apply(DTypes.scalar(to.dtype()), old, first, second));
      return old;
    }
  }

  /**
   * As {@link Forms#scatter}, in place.
   *
   * @param offsets in bytes from the start of the target's <em>storage</em>, so they include the
   *     offset of its layout
   */
  public static void scatter(
      NdArray target, NdArray offsets, NdArray values, @Nullable Combiner combiner) {
    ArrayHandle to = writable(target);
    if (Tracing.isActive()) {
      TracedFunction.requireOwn(to, ArrayHandle.of(offsets));
      TracedFunction.requireOwn(to, ArrayHandle.of(values));
    }
    Operands inputs = new Operands(List.of(offsets, values));
    List<View> views = inputs.read(inputs.broadcastShape());
    List<View> fields = views.subList(1, views.size());
    Forms.requireTypes(to.element().types(), fields);
    // A commutative scatter may go through private copies, which hold whole elements of the
    // storage.
    boolean straddles = !to.layout().isAligned(to.dtype().byteSize());
    ScatteredWrite.scatter(
        to.storage(),
        to.element(),
        views.getFirst(),
        fields,
        combiner != null && straddles ? Combiner.leftToRight(combiner.function()) : combiner,
        to.backend());
  }

  /**
   * Whether a function that is being traced sees these elements as parts of others, as it does the
   * fields of records. A scatter in a trace writes only whole elements of a storage.
   */
  public static boolean isTracedPart(NdArray target) {
    ArrayHandle to = ArrayHandle.of(target);
    return Tracing.isActive()
        && !Words.isWide(to.dtype())
        && !to.wrapsMemory()
        && !to.element().equals(to.storage().current().element());
  }

  public static void requireWritable(NdArray target) {
    if (!ArrayHandle.of(target).isWritable()) {
      throw new IllegalArgumentException("assignment destination is read-only: " + target);
    }
    if (Tracing.isActive()) {
      Iterations.requireOwn(ArrayHandle.of(target));
    }
  }

  static ArrayHandle writable(NdArray target) {
    requireWritable(target);
    return ArrayHandle.of(target);
  }

  static Destination destination(ArrayHandle target) {
    return new Destination(target.storage(), target.element(), target.layout());
  }

  private static List<View> fields(ArrayHandle values, ArrayHandle target) {
    List<View> views = values.read(target.layout().shape());
    Forms.requireTypes(target.element().types(), views);
    return views;
  }
}
