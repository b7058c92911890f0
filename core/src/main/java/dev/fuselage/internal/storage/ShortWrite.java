package dev.fuselage.internal.storage;

import dev.fuselage.internal.graph.Definition;
import dev.fuselage.internal.graph.View;
import dev.fuselage.internal.memory.Buffer;
import dev.fuselage.internal.memory.Element;
import dev.fuselage.internal.memory.JavaArrays;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.memory.LoopOperands;
import dev.fuselage.internal.memory.Region;
import dev.fuselage.internal.runtime.Fusion;
import dev.fuselage.internal.runtime.HeldSources;
import dev.fuselage.internal.runtime.ShortEvaluation;
import dev.fuselage.internal.runtime.ShortLoops;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.ScalarType;
import java.lang.ref.Reference;
import java.util.List;
import java.util.concurrent.locks.StampedLock;

/**
 * Writes in place with one short loop, as if the values had all been computed first. The caller
 * holds the storage's monitor, and the destination is not empty.
 */
public final class ShortWrite {
  private ShortWrite() {}

  /**
   * Writes a function of memory as it is now, and tells so, unless that takes a plan.
   *
   * @param operands the function's inputs, with room for the outputs
   */
  public static boolean tryToStore(
      Destination destination, ScalarFunction function, LoopOperands operands, ShortLoops loops) {
    Storage storage = destination.storage();
    if (!(storage.current().definition() instanceof Definition.Stored stored)
        || !operands.trySetLast(stored.buffer(), destination.element(), destination.layout())) {
      return false;
    }
    // Even with no version to keep: a reader of other elements may be uploading the whole buffer.
    StampedLock lock = stored.buffer().guard().lock();
    long stamp = lock.writeLock();
    try {
      if (stored.buffer().residence() != null) {
        return false;
      }
      destination.preserve(stored.buffer());
      store(destination, function, operands, loops);
      return true;
    } finally {
      lock.unlockWrite(stamp);
    }
  }

  /**
   * Writes a view of each field to the storage's buffer, and tells so, unless that takes a plan.
   */
  static boolean tryToStore(
      Destination destination, Buffer buffer, List<View> values, ShortLoops loops) {
    Fusion fusion = buffer.array() != null ? Fusion.of(new ShortEvaluation(loops), values) : null;
    if (fusion == null) {
      return false;
    }
    StampedLock lock = buffer.guard().lock();
    long stamp = lock.writeLock();
    try (HeldSources sources = new HeldSources(buffer)) {
      LoopOperands operands = fusion.bind(sources, values.size());
      if (operands == null
          || !operands.trySetLast(buffer, destination.element(), destination.layout())) {
        return false;
      }
      destination.preserve(buffer);
      store(destination, fusion.function(), operands, loops);
    } finally {
      lock.unlockWrite(stamp);
    }
    fusion.markComputed();
    return true;
  }

  private static void store(
      Destination destination, ScalarFunction function, LoopOperands operands, ShortLoops loops) {
    long[] shape = destination.layout().shape();
    // A write that fails leaves its target as it was.
    if (function.hasEffect() || readsWhatItOverwrites(destination.element(), operands)) {
      storeThroughCopy(destination.element(), function, shape, operands, loops);
    } else {
      loops.map(function, shape, operands);
    }
    Reference.reachabilityFence(operands);
  }

  private static void storeThroughCopy(
      Element element,
      ScalarFunction function,
      long[] shape,
      LoopOperands operands,
      ShortLoops loops) {
    int fields = element.fieldCount();
    LoopOperands copying = new LoopOperands(2 * fields);
    for (int field = 0, output = operands.count() - fields; field < fields; field++, output++) {
      ScalarType type = element.field(field).type();
      Layout dense = Layout.dense(shape, type.byteSize());
      copying.set(field, JavaArrays.allocate(type, (int) dense.size()), 0, dense);
      copying.set(fields + field, operands, output);
      operands.set(output, copying, field);
    }
    loops.map(function, shape, operands);
    loops.map(ScalarFunction.identity(element.types()), shape, copying);
  }

  private static boolean readsWhatItOverwrites(Element element, LoopOperands operands) {
    int inputs = operands.count() - element.fieldCount();
    Object target = operands.array(inputs);
    for (int i = 0; i < operands.tables().size(); i++) {
      Region table = operands.tables().get(i);
      // A read-only heap segment does not say which array it is over.
      if (table.buffer().array() == target || table.buffer().array() == null) {
        return true;
      }
    }
    int shift = element.field(0).type().sizeShift();
    for (int input = 0; input < inputs; input++) {
      if (operands.array(input) == target
          && (element.fieldCount() > 1 || overlapApart(operands, input, inputs, shift))) {
        return true;
      }
    }
    return false;
  }

  /** Whether two operands in one array may share elements, other than at the same index. */
  private static boolean overlapApart(LoopOperands operands, int first, int second, int shift) {
    Layout a = operands.layout(first);
    Layout b = operands.layout(second);
    long gap = (long) (operands.start(second) - operands.start(first)) << shift;
    if (gap == 0 && (a == b || a.equalsButForOffset(b))) {
      return false;
    }
    long ahead = gap + a.offset() - b.offset();
    return a.lowest() <= b.highest() + ahead && b.lowest() + ahead <= a.highest();
  }
}
