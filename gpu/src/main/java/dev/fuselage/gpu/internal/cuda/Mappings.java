package dev.fuselage.gpu.internal.cuda;

import static dev.fuselage.gpu.internal.cuda.CuConstant.*;
import static dev.fuselage.gpu.internal.cuda.CuFunction.*;

import dev.fuselage.gpu.internal.driver.Driver;
import dev.fuselage.gpu.internal.driver.NativeLibrary;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds the memory behind another library's pointer.
 *
 * <p>A virtual-memory allocation is a reserved range of addresses, into which chunks are mapped.
 * {@code cuMemGetAddressRange} knows only one chunk, and the range's size includes what is not
 * mapped. So the chunks are followed one by one, for as long as they are in the same range.
 */
final class Mappings {
  private static final List<CuConstant> NOT_THERE =
      List.of(CUDA_ERROR_NOT_FOUND, CUDA_ERROR_INVALID_VALUE);

  private final CudaContext context;

  private record Chunk(long start, long end) {}

  Mappings(CudaContext context) {
    this.context = context;
  }

  /** The whole chunks under these bytes, as far as they go on; null if there is not even one. */
  Driver.@Nullable Allocation under(long pointer, long byteCount) {
    Chunk first = chunkAt(pointer);
    if (first == null) {
      return null;
    }
    long end = first.end();
    while (end - pointer < byteCount
        && chunkAt(end) instanceof Chunk next
        && areInOneRange(pointer, end)) {
      end = next.end();
    }
    return new Driver.Allocation(first.start(), end - first.start(), pointer - first.start());
  }

  private @Nullable Chunk chunkAt(long pointer) {
    long start =
        NativeLibrary.output(
            cell -> context.callUnless(NOT_THERE, MEM_GET_ADDRESS_RANGE, cell, 0, pointer));
    if (start == 0) {
      return null;
    }
    long size = NativeLibrary.output(cell -> context.call(MEM_GET_ADDRESS_RANGE, 0, cell, pointer));
    return start + size > pointer ? new Chunk(start, start + size) : null;
  }

  /** Two plain allocations may be neighbours too, and each is a range of its own. */
  private boolean areInOneRange(long pointer, long other) {
    long start = rangeStart(pointer);
    return start != 0 && start == rangeStart(other);
  }

  private long rangeStart(long pointer) {
    int attribute = CU_POINTER_ATTRIBUTE_RANGE_START_ADDR.value();
    return NativeLibrary.output(
        cell -> context.callUnless(NOT_THERE, POINTER_GET_ATTRIBUTE, cell, attribute, pointer));
  }
}
