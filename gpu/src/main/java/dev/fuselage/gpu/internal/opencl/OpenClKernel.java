package dev.fuselage.gpu.internal.opencl;

import static dev.fuselage.gpu.internal.opencl.ClConstant.*;
import static dev.fuselage.gpu.internal.opencl.ClFunction.*;

import dev.fuselage.gpu.internal.driver.Argument;
import dev.fuselage.gpu.internal.driver.Driver;
import dev.fuselage.gpu.internal.driver.Geometry;
import dev.fuselage.gpu.internal.driver.LaunchLimits;
import dev.fuselage.gpu.internal.driver.NativeLibrary;
import dev.fuselage.gpu.internal.driver.Unloader;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A {@code cl_kernel}. It holds its arguments, so one thread uses it at a time. */
final class OpenClKernel implements Driver.Entry {
  private final OpenCl cl;
  private final long queue;
  private final long kernel;
  private final LaunchLimits limits;

  /** Asks at once, as the local memory of a kernel later includes that of its last arguments. */
  private OpenClKernel(OpenDevice device, long kernel) {
    this.cl = device.cl();
    this.queue = device.queue();
    this.kernel = kernel;
    this.limits =
        device
            .limits()
            .ofKernel(
                number(device, CL_KERNEL_WORK_GROUP_SIZE),
                number(device, CL_KERNEL_LOCAL_MEM_SIZE));
  }

  static OpenClKernel of(OpenDevice device, long kernel) {
    OpenClKernel entry = new OpenClKernel(device, kernel);
    Unloader.whenUnreachable(entry, () -> device.cl().call(RELEASE_KERNEL, kernel));
    return entry;
  }

  @Override
  public LaunchLimits limits() {
    return limits;
  }

  @Override
  public synchronized Optional<List<Driver.Parameter>> parameters() {
    List<Driver.Parameter> parameters = new ArrayList<>();
    long count = cl.number(GET_KERNEL_INFO, kernel, CL_KERNEL_NUM_ARGS);
    for (int index = 0; index < count; index++) {
      long space = addressSpace(index);
      boolean isValue = space == CL_KERNEL_ARG_ADDRESS_PRIVATE.value();
      if (space != CL_KERNEL_ARG_ADDRESS_LOCAL.value()) {
        parameters.add(new Driver.Parameter(!isValue, isValue || space == 0, 0));
      }
    }
    return Optional.of(parameters);
  }

  @Override
  public synchronized void launch(Geometry geometry, List<Argument> arguments) {
    try (Arena arena = Arena.ofConfined()) {
      for (int index = 0; index < arguments.size(); index++) {
        MemorySegment value =
            switch (arguments.get(index)) {
              case Argument.Pointer pointer ->
                  arena.allocateFrom(ValueLayout.JAVA_LONG, pointer.handle());
              case Argument.Bytes(MemorySegment bytes) ->
                  arena.allocate(bytes.byteSize(), Long.BYTES).copyFrom(bytes);
            };
        set(index, value.byteSize(), value.address());
      }
      if (geometry.localBytes() > 0) {
        set(arguments.size(), geometry.localBytes(), 0);
      }
      long group = geometry.group().isEmpty() ? 0 : sizes(geometry.group(), arena);
      cl.call(
          ENQUEUE_ND_RANGE_KERNEL,
          queue,
          kernel,
          geometry.items().size(),
          0,
          sizes(geometry.items(), arena),
          group,
          0,
          0,
          0);
      cl.call(FLUSH, queue);
    }
  }

  private long number(OpenDevice device, ClConstant property) {
    return NativeLibrary.output(
        value ->
            cl.call(
                GET_KERNEL_WORK_GROUP_INFO,
                kernel,
                device.id(),
                property.value(),
                Long.BYTES,
                value,
                0));
  }

  private void set(int index, long byteSize, long address) {
    int status = cl.attempt(SET_KERNEL_ARG, kernel, index, byteSize, address);
    if (status == CL_INVALID_ARG_SIZE.value()) {
      throw new IllegalArgumentException(
          "argument "
              + (index + 1)
              + " has "
              + byteSize
              + " bytes, which is not the size of the kernel's parameter");
    }
    OpenCl.check(SET_KERNEL_ARG, status);
  }

  /** Gives 0 where the program was built without this knowledge. */
  private long addressSpace(int index) {
    return NativeLibrary.output(
        value -> {
          int status =
              cl.attempt(
                  GET_KERNEL_ARG_INFO,
                  kernel,
                  index,
                  CL_KERNEL_ARG_ADDRESS_QUALIFIER.value(),
                  Long.BYTES,
                  value,
                  0);
          OpenCl.check(
              GET_KERNEL_ARG_INFO, status == CL_KERNEL_ARG_INFO_NOT_AVAILABLE.value() ? 0 : status);
        });
  }

  private static long sizes(List<Long> sizes, Arena arena) {
    return arena
        .allocateFrom(ValueLayout.JAVA_LONG, sizes.stream().mapToLong(Long::longValue).toArray())
        .address();
  }
}
