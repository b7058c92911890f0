package dev.fuselage.gpu.internal.opencl;

import static dev.fuselage.gpu.internal.opencl.ClConstant.*;
import static dev.fuselage.gpu.internal.opencl.ClFunction.*;

import dev.fuselage.gpu.internal.driver.Capabilities;
import dev.fuselage.gpu.internal.driver.Dialect;
import dev.fuselage.gpu.internal.driver.Driver;
import dev.fuselage.gpu.internal.driver.Lazy;
import dev.fuselage.gpu.internal.driver.Unloader;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.List;
import java.util.Locale;

/** One OpenCL device, with a context and an in-order queue of its own. */
final class OpenClDriver implements Driver {
  private final OpenCl cl;
  private final long device;
  private final Capabilities capabilities;
  private final Lazy<OpenDevice> opened;

  OpenClDriver(OpenCl cl, long device) {
    this.cl = cl;
    this.device = device;
    this.capabilities = new ClCapabilities(cl, device).query();
    this.opened = new Lazy<>(() -> OpenDevice.open(cl, device, capabilities));
  }

  @Override
  public Dialect dialect() {
    return Dialect.OPENCL;
  }

  @Override
  public Capabilities capabilities() {
    return capabilities;
  }

  @Override
  public long context() {
    return opened.get().context();
  }

  @Override
  public long queue() {
    return opened.get().queue();
  }

  @Override
  public long allocate(long byteSize) {
    long memory =
        cl.createUnless(
            OpenClDriver::meansFull,
            CREATE_BUFFER,
            context(),
            CL_MEM_READ_WRITE.value(),
            byteSize,
            0);
    if (memory == 0) {
      return 0;
    }
    // Drivers allocate at the first use, so make that now.
    int status = fill(memory, 1);
    if (status != 0) {
      free(memory);
      OpenCl.check(ENQUEUE_FILL_BUFFER, meansFull(status) ? 0 : status);
      return 0;
    }
    return memory;
  }

  @Override
  public void free(long memory) {
    cl.call(RELEASE_MEM_OBJECT, memory);
  }

  @Override
  public Allocation adopt(long memory, long byteCount) {
    if (cl.number(GET_MEM_OBJECT_INFO, memory, CL_MEM_CONTEXT) != context()) {
      throw new IllegalArgumentException(
          "this cl_mem belongs to another OpenCL context; create it in the one that Gpu.context()"
              + " gives");
    }
    Allocation allocation =
        new Allocation(memory, cl.number(GET_MEM_OBJECT_INFO, memory, CL_MEM_SIZE), 0);
    cl.call(RETAIN_MEM_OBJECT, memory);
    Unloader.whenUnreachable(allocation, () -> free(memory));
    return allocation;
  }

  @Override
  public MemorySegment allocateHost(long byteSize) {
    return Arena.global().allocate(byteSize, Long.BYTES);
  }

  @Override
  public void upload(MemorySegment source, long memory, long offset) {
    cl.call(
        ENQUEUE_WRITE_BUFFER,
        queue(),
        memory,
        CL_TRUE.value(),
        offset,
        source.byteSize(),
        source.address(),
        0,
        0,
        0);
  }

  @Override
  public void download(long memory, long offset, MemorySegment target) {
    cl.call(
        ENQUEUE_READ_BUFFER,
        queue(),
        memory,
        CL_TRUE.value(),
        offset,
        target.byteSize(),
        target.address(),
        0,
        0,
        0);
  }

  @Override
  public void copy(long source, long from, long target, long to, long byteCount) {
    cl.call(ENQUEUE_COPY_BUFFER, queue(), source, target, from, to, byteCount, 0, 0, 0);
  }

  @Override
  public void zero(long memory, long byteCount) {
    OpenCl.check(ENQUEUE_FILL_BUFFER, fill(memory, byteCount));
  }

  @Override
  public void finish() {
    opened.get().finish();
  }

  @Override
  public Program compile(String source, List<String> options) {
    try (Arena arena = Arena.ofConfined()) {
      long sources = arena.allocateFrom(ValueLayout.ADDRESS, arena.allocateFrom(source)).address();
      return OpenClProgram.build(
          opened.get(), cl.create(CREATE_PROGRAM_WITH_SOURCE, context(), 1, sources, 0), options);
    }
  }

  @Override
  public Program load(byte[] binary, List<String> options) {
    try (Arena arena = Arena.ofConfined()) {
      long devices = arena.allocateFrom(ValueLayout.JAVA_LONG, device).address();
      long sizes = arena.allocateFrom(ValueLayout.JAVA_LONG, binary.length).address();
      long binaries =
          arena
              .allocateFrom(ValueLayout.ADDRESS, arena.allocateFrom(ValueLayout.JAVA_BYTE, binary))
              .address();
      return OpenClProgram.build(
          opened.get(),
          cl.create(CREATE_PROGRAM_WITH_BINARY, context(), 1, devices, sizes, binaries, 0),
          options);
    }
  }

  /** PoCL does, and asking it for a binary makes it compile everything a second time. */
  @Override
  public boolean cachesPrograms() {
    return capabilities.version().toLowerCase(Locale.ROOT).contains("pocl");
  }

  private int fill(long memory, long byteCount) {
    try (Arena arena = Arena.ofConfined()) {
      return cl.attempt(
          ENQUEUE_FILL_BUFFER,
          queue(),
          memory,
          arena.allocate(1).address(),
          1,
          0,
          byteCount,
          0,
          0,
          0);
    }
  }

  private static boolean meansFull(int status) {
    return status == CL_MEM_OBJECT_ALLOCATION_FAILURE.value()
        || status == CL_OUT_OF_RESOURCES.value()
        || status == CL_OUT_OF_HOST_MEMORY.value();
  }
}
