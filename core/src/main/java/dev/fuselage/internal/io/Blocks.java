package dev.fuselage.internal.io;

import dev.fuselage.NdArray;
import dev.fuselage.internal.array.ArrayHandle;
import dev.fuselage.internal.array.DTypes;
import dev.fuselage.internal.array.Reads;
import dev.fuselage.internal.memory.Allocator;
import dev.fuselage.internal.memory.Buffer;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.memory.Threshold;
import java.io.IOException;

/** Walks an array in C order a block at a time, so that a lazy or strided one is never stored. */
public final class Blocks {
  private static final long BLOCK_BYTES = Threshold.SAVED_BYTES.value();

  private final ArrayHandle array;
  private final Visitor visitor;
  private final long capacity;
  private final Buffer block;

  /** Takes the elements of one block. It may change them, and must not keep the buffer. */
  @FunctionalInterface
  public interface Visitor {
    void visit(Buffer elements, long count) throws IOException;
  }

  private Blocks(ArrayHandle array, Visitor visitor) {
    this.array = array;
    this.visitor = visitor;
    this.capacity =
        Math.clamp(BLOCK_BYTES / Math.max(1, array.dtype().byteSize()), 1, array.size());
    this.block = Allocator.allocate(DTypes.element(array.dtype()), capacity);
  }

  public static void forEach(NdArray array, Visitor visitor) throws IOException {
    if (array.size() > 0) {
      Blocks blocks = new Blocks(ArrayHandle.of(array), visitor);
      blocks.visit(blocks.array.layout(), 0);
      Allocator.release(blocks.block);
    }
  }

  /** The axes before {@code axis} have one position left. */
  private void visit(Layout part, int axis) throws IOException {
    if (part.size() <= capacity) {
      Reads.copy(array.view(part), block, 0);
      visitor.visit(block, part.size());
      return;
    }
    long extent = part.extent(axis);
    long step = Math.max(1, capacity / (part.size() / extent));
    for (long start = 0; start < extent; start += step) {
      visit(part.slice(axis, start, Math.min(step, extent - start), 1), axis + 1);
    }
  }
}
