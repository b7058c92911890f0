package dev.fuselage.gpu.internal.opencl;

import static dev.fuselage.gpu.internal.opencl.ClConstant.*;
import static dev.fuselage.gpu.internal.opencl.ClFunction.*;

import dev.fuselage.gpu.internal.driver.Capabilities;
import dev.fuselage.gpu.internal.driver.Dialect;
import dev.fuselage.gpu.internal.driver.Driver;
import dev.fuselage.gpu.internal.driver.Unloader;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** One OpenCL device, with a context and an in-order queue of its own. */
final class OpenClDriver implements Driver {
  private static final Duration EXIT_PATIENCE = Duration.ofSeconds(5);

  private final OpenCl cl;
  private final long device;
  private final long context;
  private final long queue;
  private final Capabilities capabilities;

  OpenClDriver(OpenCl cl, long device) {
    this.cl = cl;
    this.device = device;
    try (Arena arena = Arena.ofConfined()) {
      this.context =
          cl.create(
              CREATE_CONTEXT,
              0,
              1,
              arena.allocateFrom(ValueLayout.JAVA_LONG, device).address(),
              0,
              0);
    }
    this.queue = cl.create(CREATE_COMMAND_QUEUE, context, device, 0);
    this.capabilities = query();
    Runtime.getRuntime()
        .addShutdownHook(
            Thread.ofPlatform()
                .inheritInheritableThreadLocals(false)
                .unstarted(this::finishBeforeExit));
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
    return context;
  }

  @Override
  public long queue() {
    return queue;
  }

  @Override
  public long allocate(long byteSize) {
    long memory =
        cl.createUnless(
            OpenClDriver::meansFull,
            CREATE_BUFFER,
            context,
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
  public Allocation adopt(long memory) {
    if (cl.number(GET_MEM_OBJECT_INFO, memory, CL_MEM_CONTEXT) != context) {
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
        queue,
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
        queue,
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
    cl.call(ENQUEUE_COPY_BUFFER, queue, source, target, from, to, byteCount, 0, 0, 0);
  }

  @Override
  public void zero(long memory, long byteCount) {
    OpenCl.check(ENQUEUE_FILL_BUFFER, fill(memory, byteCount));
  }

  @Override
  public void finish() {
    cl.call(FINISH, queue);
  }

  @Override
  public Program compile(String source, List<String> options) {
    try (Arena arena = Arena.ofConfined()) {
      long sources = arena.allocateFrom(ValueLayout.ADDRESS, arena.allocateFrom(source)).address();
      return OpenClProgram.build(
          cl,
          device,
          queue,
          cl.create(CREATE_PROGRAM_WITH_SOURCE, context, 1, sources, 0),
          options);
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
          cl,
          device,
          queue,
          cl.create(CREATE_PROGRAM_WITH_BINARY, context, 1, devices, sizes, binaries, 0),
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
          queue,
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

  /**
   * A driver whose threads are still compiling crashes when the process tears down its libraries.
   */
  private void finishBeforeExit() {
    try {
      Thread.ofPlatform().daemon().start(this::finish).join(EXIT_PATIENCE);
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
    }
  }

  private Capabilities query() {
    List<String> extensions = List.of(cl.text(device, CL_DEVICE_EXTENSIONS).split("\\s+"));
    long floats = number(CL_DEVICE_SINGLE_FP_CONFIG);
    boolean roundsCorrectly = (floats & CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT.value()) != 0;
    List<String> caveats = new ArrayList<>();
    if (!roundsCorrectly) {
      caveats.add("float32 division and sqrt are not correctly rounded");
    }
    if ((floats & CL_FP_DENORM.value()) == 0) {
      caveats.add("float32 subnormals become zero");
    }
    return new Capabilities(
        cl.text(device, CL_DEVICE_NAME),
        cl.text(device, CL_DEVICE_VERSION) + ", driver " + cl.text(device, CL_DRIVER_VERSION),
        (int) number(CL_DEVICE_MAX_COMPUTE_UNITS),
        number(CL_DEVICE_GLOBAL_MEM_SIZE),
        number(CL_DEVICE_MAX_MEM_ALLOC_SIZE),
        number(CL_DEVICE_HOST_UNIFIED_MEMORY) != 0,
        (int) number(CL_DEVICE_MAX_WORK_GROUP_SIZE),
        number(CL_DEVICE_LOCAL_MEM_SIZE),
        number(CL_DEVICE_MAX_PARAMETER_SIZE),
        extensions.contains("cl_khr_fp64"),
        extensions.containsAll(
            List.of("cl_khr_int64_base_atomics", "cl_khr_int64_extended_atomics")),
        roundsCorrectly ? List.of("-w", "-cl-fp32-correctly-rounded-divide-sqrt") : List.of("-w"),
        caveats);
  }

  private long number(ClConstant property) {
    return cl.number(GET_DEVICE_INFO, device, property);
  }
}
