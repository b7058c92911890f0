package dev.fuselage.gpu.internal.cuda;

import static dev.fuselage.gpu.internal.cuda.CuConstant.*;
import static dev.fuselage.gpu.internal.cuda.CuFunction.*;

import dev.fuselage.gpu.internal.driver.Capabilities;
import dev.fuselage.gpu.internal.driver.Dialect;
import dev.fuselage.gpu.internal.driver.Driver;
import dev.fuselage.gpu.internal.driver.NativeLibrary;
import java.lang.foreign.MemorySegment;
import java.util.List;

/** One CUDA device, in its primary context and default stream, which other libraries use too. */
final class CudaDriver implements Driver {
  private static final long DEFAULT_STREAM = 0;
  private static final int MAX_NAME_BYTES = 256;
  private static final int MAX_ARGUMENT_BYTES = 4096;

  private final Cuda cuda;
  private final Nvrtc nvrtc;
  private final long device;
  private final long context;
  private final int architecture;
  private final Capabilities capabilities;

  CudaDriver(Cuda cuda, Nvrtc nvrtc, long ordinal, String version) {
    this.cuda = cuda;
    this.nvrtc = nvrtc;
    this.device = NativeLibrary.output(cell -> cuda.call(DEVICE_GET, cell, ordinal));
    this.context = NativeLibrary.output(cell -> cuda.call(DEVICE_PRIMARY_CTX_RETAIN, cell, device));
    this.architecture =
        10 * attribute(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MAJOR)
            + attribute(CU_DEVICE_ATTRIBUTE_COMPUTE_CAPABILITY_MINOR);
    long memoryBytes = NativeLibrary.output(cell -> cuda.call(DEVICE_TOTAL_MEM, cell, device));
    this.capabilities =
        new Capabilities(
            NativeLibrary.text(
                MAX_NAME_BYTES, name -> cuda.call(DEVICE_GET_NAME, name, MAX_NAME_BYTES, device)),
            "sm_" + architecture + ", " + version,
            attribute(CU_DEVICE_ATTRIBUTE_MULTIPROCESSOR_COUNT),
            memoryBytes,
            memoryBytes,
            attribute(CU_DEVICE_ATTRIBUTE_INTEGRATED) != 0,
            attribute(CU_DEVICE_ATTRIBUTE_MAX_THREADS_PER_BLOCK),
            attribute(CU_DEVICE_ATTRIBUTE_MAX_SHARED_MEMORY_PER_BLOCK),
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
    return context;
  }

  @Override
  public long queue() {
    return DEFAULT_STREAM;
  }

  @Override
  public long allocate(long byteSize) {
    return NativeLibrary.output(
        pointer -> callUnless(CUDA_ERROR_OUT_OF_MEMORY, MEM_ALLOC, pointer, byteSize));
  }

  @Override
  public void free(long memory) {
    finish();
    call(MEM_FREE, memory);
  }

  @Override
  public Allocation adopt(long memory) {
    long base =
        NativeLibrary.output(
            cell -> callUnless(CUDA_ERROR_NOT_FOUND, MEM_GET_ADDRESS_RANGE, cell, 0, memory));
    if (base == 0) {
      throw new IllegalArgumentException(
          "0x" + Long.toHexString(memory) + " is in no allocation on " + capabilities.name());
    }
    return new Allocation(
        base,
        NativeLibrary.output(cell -> call(MEM_GET_ADDRESS_RANGE, 0, cell, memory)),
        memory - base);
  }

  @Override
  public MemorySegment allocateHost(long byteSize) {
    return NativeLibrary.memoryAt(
        NativeLibrary.output(pointer -> call(MEM_ALLOC_HOST, pointer, byteSize)), byteSize);
  }

  @Override
  public void upload(MemorySegment source, long memory, long offset) {
    call(MEMCPY_H_TO_D, memory + offset, source.address(), source.byteSize());
  }

  @Override
  public void download(long memory, long offset, MemorySegment target) {
    call(MEMCPY_D_TO_H, target.address(), memory + offset, target.byteSize());
  }

  @Override
  public void copy(long source, long from, long target, long to, long byteCount) {
    call(MEMCPY_D_TO_D, target + to, source + from, byteCount);
  }

  /** Our allocations are whole words. */
  @Override
  public void zero(long memory, long byteCount) {
    call(MEMSET_D32, memory, 0, Math.ceilDiv(byteCount, Integer.BYTES));
  }

  @Override
  public void finish() {
    call(STREAM_SYNCHRONIZE, DEFAULT_STREAM);
  }

  @Override
  public Program compile(String source, List<String> options) {
    return load(nvrtc.compile(source, options, architecture), options);
  }

  @Override
  public Program load(byte[] binary, List<String> options) {
    return CudaModule.load(this, binary);
  }

  boolean has(CuFunction function) {
    return cuda.has(function);
  }

  void call(CuFunction function, long... arguments) {
    cuda.callIn(context, null, function, arguments);
  }

  boolean callUnless(CuConstant expected, CuFunction function, long... arguments) {
    return cuda.callIn(context, expected, function, arguments);
  }

  private int attribute(CuConstant attribute) {
    return (int)
        NativeLibrary.output(
            cell -> cuda.call(DEVICE_GET_ATTRIBUTE, cell, attribute.value(), device));
  }
}
