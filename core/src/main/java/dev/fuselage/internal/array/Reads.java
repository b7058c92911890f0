package dev.fuselage.internal.array;

import dev.fuselage.NdArray;
import dev.fuselage.Plan;
import dev.fuselage.error.MemoryLimitException;
import dev.fuselage.internal.graph.Definition;
import dev.fuselage.internal.graph.Node;
import dev.fuselage.internal.memory.Allocator;
import dev.fuselage.internal.memory.Buffer;
import dev.fuselage.internal.memory.Element;
import dev.fuselage.internal.memory.JavaArrays;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.memory.Shapes;
import dev.fuselage.internal.memory.Threshold;
import dev.fuselage.internal.runtime.Evaluator;
import dev.fuselage.internal.runtime.Extraction;
import java.lang.ref.Reference;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.OptionalLong;

/** Gets values out of arrays, evaluating what that needs. */
public final class Reads {
  private static final long MODEST_BYTES = Threshold.MODEST_BYTES.value();

  private Reads() {}

  /** Evaluates the arrays together, on the first one's device. */
  public static void evaluate(List<? extends NdArray> arrays) {
    if (!arrays.isEmpty()) {
      Evaluator.evaluate(nodes(arrays), ArrayHandle.of(arrays.getFirst()).backend());
    }
  }

  /** The memory of an array's whole storage, evaluated now. It is not locked against writes. */
  public static Buffer stored(NdArray array) {
    ArrayHandle handle = ArrayHandle.of(array);
    Buffer buffer;
    do {
      buffer = Evaluator.bufferOf(handle.storage().current(), handle.backend());
    } while (buffer == null);
    return buffer;
  }

  /** The kernels that {@link #evaluate} would run. */
  public static Plan explain(List<? extends NdArray> arrays) {
    DeviceHandle device =
        arrays.isEmpty() ? DeviceHandle.current() : (DeviceHandle) arrays.getFirst().device();
    List<Node> nodes = nodes(arrays);
    return new Explanation(Evaluator.prepare(nodes, device.backend()), nodes, device);
  }

  /** Where in its storage the only element of {@code array} lies. */
  public static long offsetOfOnly(NdArray array) {
    Layout layout = ArrayHandle.of(array).layout();
    if (layout.size() != 1) {
      throw new IllegalArgumentException(
          "only an array of one element converts to a Java value, but this has shape "
              + Shapes.format(layout.shape())
              + "; reduce it first, as with any() or sum()");
    }
    return layout.offset();
  }

  /**
   * The canonical bits of one field of the element at {@code byteOffset} in the array's storage.
   */
  public static long bits(NdArray array, int field, long byteOffset) {
    ArrayHandle handle = ArrayHandle.of(array);
    Tracing.noteUse(handle);
    Element.Field wanted = handle.element().field(field);
    if (!handle.isNumber()
        && handle.storage().current().definition() instanceof Definition.Stored(Buffer buffer)) {
      long bits = buffer.get(wanted.type(), byteOffset + wanted.offset());
      Reference.reachabilityFence(buffer);
      return bits;
    }
    OptionalLong constant = handle.constantBits();
    if (constant.isPresent()) {
      return constant.getAsLong();
    }
    if (handle.storage().current().byteSize() <= MODEST_BYTES) {
      return bits(handle.eval(), field, byteOffset);
    }
    Buffer one = Allocator.allocate(handle.element(), 1);
    copy(handle.view(Layout.SCALAR.shifted(byteOffset)), one, 0);
    return one.get(wanted.type(), wanted.offset());
  }

  /** As {@link #bits}, of every field. A lazy element is computed once for them all. */
  public static long[] allBits(NdArray array, long byteOffset) {
    ArrayHandle handle = ArrayHandle.of(array);
    Element element = handle.element();
    if (element.fields().size() == 1) {
      return new long[] {bits(handle, 0, byteOffset)};
    }
    Tracing.noteUse(handle);
    if (handle.storage().current().definition() instanceof Definition.Stored(Buffer buffer)) {
      return element.load(buffer, byteOffset);
    }
    Buffer one = Allocator.allocate(element, 1);
    copy(handle.view(Layout.SCALAR.shifted(byteOffset)), one, 0);
    return element.load(one, 0);
  }

  /**
   * Copies the elements in C order to {@code target}, from {@code byteOffset}; padding is left as
   * it is or zeroed. The target must not be memory that the array reads: assign to a wrap of such
   * memory. Of a large lazy array, only the elements in view are computed, and straight into the
   * target.
   */
  public static void copy(NdArray array, Buffer target, long byteOffset) {
    ArrayHandle handle = ArrayHandle.of(array);
    Objects.checkFromIndexSize(
        byteOffset, handle.size() * handle.dtype().byteSize(), target.byteSize());
    Node node = handle.storage().current();
    if (node.isSymbolic() || node.byteSize() <= MODEST_BYTES) {
      handle.eval();
    } else if (!node.isEvaluated() && isWorthStoring(node, node.countLook())) {
      try {
        handle.eval();
      } catch (MemoryLimitException tooLarge) {
        node.forgetLooks(); // each look still computes its own elements
      }
    }
    ArrayHandle source = handle.transientView();
    if (Words.isWide(source.dtype())) {
      Words words = Words.of(source.dtype());
      source = ArrayHandle.of(words.withoutPadding(words.view(source)));
    }
    Extraction.copy(
        source.read(source.layout().shape()),
        source.element(),
        target,
        byteOffset,
        handle.backend());
    Reference.reachabilityFence(target);
  }

  /**
   * A new Java array of the elements in C order, of the type that carries a scalar dtype's bits.
   */
  public static Object toJavaArray(NdArray array) {
    if (array.size() > JavaArrays.MAX_LENGTH) {
      throw new IllegalArgumentException(
          "a Java array cannot hold the " + array.size() + " elements of " + array);
    }
    Object elements = JavaArrays.allocate(DTypes.scalar(array.dtype()), (int) array.size());
    copy(array, Buffer.ofArray(elements), 0);
    return elements;
  }

  /**
   * One look at a part may be the last, but a loop of them should not plan a kernel each. So even a
   * very large node is stored once the looks have cost about as much as that will.
   */
  private static boolean isWorthStoring(Node node, int looks) {
    boolean isAffordable =
        node.byteSize() <= Math.max(2 * node.keptBytes(), Threshold.AFFORDABLE_BYTES.value());
    return isAffordable
        ? looks > 1 || node.wasComputedBefore()
        : looks > node.byteSize() / Threshold.BYTES_PER_LOOK.value();
  }

  private static List<Node> nodes(List<? extends NdArray> arrays) {
    List<Node> nodes = new ArrayList<>();
    for (NdArray array : arrays) {
      nodes.add(ArrayHandle.of(array).storage().current());
    }
    return nodes;
  }
}
