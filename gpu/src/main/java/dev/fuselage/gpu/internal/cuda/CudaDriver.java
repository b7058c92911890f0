package dev.fuselage.gpu.internal.cuda;

import static dev.fuselage.gpu.internal.cuda.CuConstant.*;
import static dev.fuselage.gpu.internal.cuda.CuFunction.*;

import dev.fuselage.error.DeviceException;
import dev.fuselage.gpu.internal.driver.Capabilities;
import dev.fuselage.gpu.internal.driver.Dialect;
import dev.fuselage.gpu.internal.driver.Driver;
import dev.fuselage.gpu.internal.driver.LaunchLimits;
import dev.fuselage.gpu.internal.driver.NativeLibrary;
import java.lang.foreign.MemorySegment;
import java.util.List;

/** One CUDA device, in its primary context and default stream, which other libraries use too. */
final class CudaDriver implements Driver {
  private static final long DEFAULT_STREAM = 0;
  private static final int MAX_NAME_BYTES = 256;
  private static final int MAX_ARGUMENT_BYTES = 4096;

  /** These two are the same at every compute capability. */
  private static final List<Long> LARGEST_BLOCK = List.of(1024L, 1024L, 64L);

  private static final List<Long> LARGEST_GRID = List.of((1L << 31) - 1, 65_535L, 65_535L);

  private final Cuda cuda;
  private final Nvrtc nvrtc;
  private final long device;
  private final CudaContext context;
  private final int architecture;
  private final Capabilities capabilities;

  CudaDriver(Cuda cuda, Nvrtc nvrtc, long ordinal, String version) {
    this.cuda = cuda;
    this.nvrtc = nvrtc;
    this.device = NativeLibrary.output(cell -> cuda.call(DEVICE_GET, cell, ordinal));
    String name =
        NativeLibrary.text(
            MAX_NAME_BYTES, text -> cuda.call(DEVICE_GET_NAME, text, MAX_NAME_BYTES, device));
    if (attribute(CU_DEVICE_ATTRIBUTE_COMPUTE_MODE) == CU_COMPUTEMODE_PROHIBITED.value()) {
      throw new DeviceException("the compute mode of " + name + " is 'prohibited'; see nvidia-smi");
    }
    this.context = new CudaContext(cuda, device, name);
    this.architecture =
        10 * attribute(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR)
            + attribute(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR);
    nvrtc.nearest(architecture); // which throws for a GPU that is too old for it
    long memoryBytes = NativeLibrary.output(cell -> cuda.call(DEVICE_TOTAL_MEM, cell, device));
    this.capabilities =
        new Capabilities(
            name,
            "sm_" + architecture + ", " + version,
            attribute(CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT),
            memoryBytes,
            memoryBytes,
            attribute(CU_DEVICE_ATTRIBUTE_INTEGRATED) != 0,
            new LaunchLimits(
                attribute(CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_BLOCK),
                LARGEST_BLOCK,
                LARGEST_GRID,
                attribute(CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK)),
            MAX_ARGUMENT_BYTES,
            true,
            true,
            Nvrtc.EXACT_OPTIONS,
            List.of());
  }

  @Override
  public Dialect dialect() {
    return Dialect.CUDA;
  }

  @Override
  public Capabilities capabilities() {
    return capabilities;
  }

  @Override
  public long context() {
    return context.handle();
  }

  @Override
  public long queue() {
    return DEFAULT_STREAM;
  }

  @Override
  public long allocate(long byteSize) {
    return NativeLibrary.output(
        pointer ->
            context.callUnless(List.of(CUDA_ERROR_OUT_OF_MEMORY), MEM_ALLOC, pointer, byteSize));
  }

  @Override
  public void free(long memory) {
    finish();
    context.call(MEM_FREE, memory);
  }

  @Override
  public Allocation adopt(long memory, long byteCount) {
    Allocation found = new Mappings(context).under(memory, byteCount);
    if (found == null) {
      throw new IllegalArgumentException(
          "0x" + Long.toHexString(memory) + " is in no allocation on " + capabilities.name());
    }
    return found;
  }

  @Override
  public boolean isMapped(Allocation allocation) {
    Allocation found = new Mappings(context).under(allocation.memory(), allocation.byteSize());
    return found != null && found.byteSize() - found.offset() >= allocation.byteSize();
  }

  @Override
  public MemorySegment allocateHost(long byteSize) {
    return NativeLibrary.memoryAt(
        NativeLibrary.output(pointer -> context.call(MEM_ALLOC_HOST, pointer, byteSize)), byteSize);
  }

  @Override
  public void upload(MemorySegment source, long memory, long offset) {
    context.call(MEMCPY_H_TO_D, memory + offset, source.address(), source.byteSize());
  }

  @Override
  public void download(long memory, long offset, MemorySegment target) {
    context.call(MEMCPY_D_TO_H, target.address(), memory + offset, target.byteSize());
  }

  @Override
  public void copy(long source, long from, long target, long to, long byteCount) {
    context.call(MEMCPY_D_TO_D, target + to, source + from, byteCount);
  }

  /** Our allocations are whole words. */
  @Override
  public void zero(long memory, long byteCount) {
    context.call(MEMSET_D32, memory, 0, Math.ceilDiv(byteCount, Integer.BYTES));
  }

  @Override
  public void finish() {
    context.call(STREAM_SYNCHRONIZE, DEFAULT_STREAM);
  }

  @Override
  public Program compile(String source, List<String> options) {
    return load(nvrtc.compile(source, options, architecture), options);
  }

  @Override
  public Program load(byte[] binary, List<String> options) {
    return CudaModule.load(this, context, binary);
  }

  private int attribute(CuConstant attribute) {
    return (int)
        NativeLibrary.output(
            cell -> cuda.call(DEVICE_GET_ATTRIBUTE, cell, attribute.value(), device));
  }
}
