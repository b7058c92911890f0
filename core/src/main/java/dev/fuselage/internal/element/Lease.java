package dev.fuselage.internal.element;

import dev.fuselage.NdArray;
import dev.fuselage.internal.array.ArrayHandle;
import dev.fuselage.internal.array.Storages;
import dev.fuselage.internal.array.Tracing;
import dev.fuselage.internal.graph.Definition;
import dev.fuselage.internal.graph.Node;
import dev.fuselage.internal.memory.Buffer;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.storage.DirectWrite;
import dev.fuselage.internal.storage.Storage;
import java.lang.ref.Reference;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The Java array behind an array, for a loop that indexes it by hand. Offsets and strides count
 * elements, and hold only during {@link #run}.
 *
 * <p>Such a loop may store anywhere, so the expressions that have read the array get a copy first.
 * That, or evaluating a lazy array, may cost more than the loop will save. The caller therefore
 * says how many passes it has made without a lease, and a lease costs no more than those did.
 */
public final class Lease {
  /** What can be copied in the time of one interpreted pass. */
  private static final long BYTES_PER_PASS = 1 << 10;

  private static final long FREE_COPY = 1 << 14;

  /** Evaluation happens once, and reading single elements would soon cause it too. */
  private static final long FREE_EVALUATION = 1 << 24;

  private final ArrayHandle array;
  private final Layout layout;
  private final Buffer buffer;
  private final Object elements;
  private final int shift;
  private final boolean writes;

  /** Says why an array cannot be leased now. */
  public static final class Refused extends Exception {
    private static final long serialVersionUID = 1L;

    public Refused(String reason) {
      super(reason, null, false, false);
    }
  }

  /** Evaluates the array, whose elements have {@code type}, and finds its memory. */
  public Lease(NdArray leased, ElementType type, boolean writes, long passes) throws Refused {
    this.array = ArrayHandle.of(leased);
    this.writes = writes;
    if (Tracing.isActive()) {
      throw new Refused("a function is being traced");
    }
    if (writes && !array.isWritable()) {
      throw new Refused("an array is read-only");
    }
    this.buffer = stored(array, passes);
    this.layout = array.layout();
    this.shift = Integer.numberOfTrailingZeros(type.scalar().byteSize());
    Object found = buffer.residence() == null ? buffer.array(type.scalar()) : null;
    if (found == null || !layout.isAligned(type.scalar().byteSize())) {
      throw new Refused("an array's memory is not a Java array of its own dtype");
    }
    this.elements = found;
    for (int axis = 0; axis < layout.rank(); axis++) {
      if (layout.extent(axis) > Integer.MAX_VALUE) {
        throw new Refused("an array has an axis longer than any Java array");
      }
    }
    if (writes
        && DirectWrite.bytesToPreserve(Storages.of(array)) > FREE_COPY + passes * BYTES_PER_PASS) {
      throw new Refused("an array would have to be copied for the expressions that read it");
    }
  }

  /**
   * Runs work on leased memory. Expressions that were built before do not see its writes.
   *
   * @throws Refused with no work done, if another thread has moved an array meanwhile
   */
  public static void run(Lease[] leases, Runnable work) throws Refused {
    List<DirectWrite.Target> targets = new ArrayList<>(leases.length);
    for (Lease lease : leases) {
      Storage storage = Storages.of(lease.array);
      if (lease.writes && !includes(targets, storage, lease.buffer)) {
        targets.add(new DirectWrite.Target(storage, lease.buffer));
      }
    }
    boolean hasRun = DirectWrite.run(targets, work);
    Reference.reachabilityFence(leases);
    if (!hasRun) {
      throw new Refused("another thread is writing to an array");
    }
  }

  /** The Java array, whose type is that of {@link ElementType#elementKind}. */
  public Object elements() {
    return elements;
  }

  public int offset() {
    return (int) (layout.offset() >> shift);
  }

  public long extent(int axis) {
    return layout.extent(axis);
  }

  public int stride(int axis) {
    return (int) (layout.stride(axis) >> shift);
  }

  /** The view of the axes from {@code firstAxis} on, whose first element is at {@code offset}. */
  public NdArray part(int firstAxis, int offset) {
    return array.view(
        new Layout(
            Arrays.copyOfRange(layout.shape(), firstAxis, layout.rank()),
            Arrays.copyOfRange(layout.strides(), firstAxis, layout.rank()),
            (long) offset << shift));
  }

  private static boolean includes(
      List<DirectWrite.Target> targets, Storage storage, Buffer buffer) {
    for (DirectWrite.Target target : targets) {
      if (target.storage() == storage && target.buffer() == buffer) {
        return true;
      }
    }
    return false;
  }

  private static Buffer stored(ArrayHandle array, long passes) throws Refused {
    Node node;
    try {
      node = Storages.of(array).current();
      if (!node.isEvaluated() && node.byteSize() <= FREE_EVALUATION + passes * BYTES_PER_PASS) {
        array.eval();
      }
    } catch (RuntimeException failure) {
      // It is for a read of the element that fails, if there ever is one, to report this.
      throw new Refused("an array cannot be evaluated");
    }
    if (node.definition() instanceof Definition.Stored(Buffer buffer)) {
      return buffer;
    }
    throw new Refused("a lazy array is too large to evaluate for so short a loop");
  }
}
