package dev.fuselage.gpu.internal.cuda;

import static dev.fuselage.gpu.internal.cuda.CuConstant.*;
import static dev.fuselage.gpu.internal.cuda.CuFunction.*;

import dev.fuselage.gpu.internal.driver.Argument;
import dev.fuselage.gpu.internal.driver.Driver;
import dev.fuselage.gpu.internal.driver.Geometry;
import dev.fuselage.gpu.internal.driver.LaunchLimits;
import dev.fuselage.gpu.internal.driver.NativeLibrary;
import dev.fuselage.gpu.internal.driver.Unloader;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.ref.Reference;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A loaded {@code CUmodule}. */
final class CudaModule implements Driver.Program {
  private final CudaDriver driver;
  private final CudaContext context;
  private final byte[] binary;
  private final long module;

  private CudaModule(CudaDriver driver, CudaContext context, byte[] binary, long module) {
    this.driver = driver;
    this.context = context;
    this.binary = binary;
    this.module = module;
  }

  static CudaModule load(CudaDriver driver, CudaContext context, byte[] binary) {
    try (Arena arena = Arena.ofConfined()) {
      long image =
          arena
              .allocate(binary.length, Long.BYTES)
              .copyFrom(MemorySegment.ofArray(binary))
              .address();
      long module = NativeLibrary.output(cell -> context.call(MODULE_LOAD_DATA, cell, image));
      CudaModule loaded = new CudaModule(driver, context, binary, module);
      Unloader.whenUnreachable(
          loaded,
          () -> {
            driver.finish();
            context.call(MODULE_UNLOAD, module);
          });
      return loaded;
    }
  }

  @Override
  public byte[] binary() {
    return binary;
  }

  @Override
  public Driver.@Nullable Entry entry(String name) {
    try (Arena arena = Arena.ofConfined()) {
      long text = arena.allocateFrom(name).address();
      long function =
          NativeLibrary.output(
              cell ->
                  context.callUnless(
                      List.of(CUDA_ERROR_NOT_FOUND), MODULE_GET_FUNCTION, cell, module, text));
      return function == 0 ? null : new Kernel(function);
    } finally {
      Reference.reachabilityFence(this);
    }
  }

  /** A {@code CUfunction}, which keeps its module loaded. */
  private final class Kernel implements Driver.Entry {
    private final long function;
    private final LaunchLimits limits;

    Kernel(long function) {
      this.function = function;
      LaunchLimits device = driver.capabilities().limits();
      this.limits =
          context.has(FUNC_GET_ATTRIBUTE)
              ? device.ofKernel(
                  attribute(CU_FUNC_ATTRIBUTE_MAX_THREADS_PER_BLOCK),
                  attribute(CU_FUNC_ATTRIBUTE_SHARED_SIZE_BYTES))
              : device;
    }

    @Override
    public LaunchLimits limits() {
      return limits;
    }

    @Override
    public Geometry grouped(Geometry geometry) {
      return geometry.group().isEmpty()
          ? new Geometry(
              geometry.items(), BlockShapes.choose(geometry.items(), limits), geometry.localBytes())
          : geometry;
    }

    /** The driver can tell from CUDA 12.4 on, and then only their sizes. */
    @Override
    public Optional<List<Driver.Parameter>> parameters() {
      if (!context.has(FUNC_GET_PARAM_INFO)) {
        return Optional.empty();
      }
      List<Driver.Parameter> parameters = new ArrayList<>();
      for (long size = sizeOf(0); size > 0; size = sizeOf(parameters.size())) {
        parameters.add(new Driver.Parameter(size == Long.BYTES, true, size));
      }
      return Optional.of(parameters);
    }

    @Override
    public void launch(Geometry geometry, List<Argument> arguments) {
      long[] grid = {1, 1, 1};
      long[] block = {1, 1, 1};
      for (int axis = 0; axis < geometry.items().size(); axis++) {
        block[axis] = geometry.group().get(axis);
        grid[axis] = geometry.items().get(axis) / block[axis];
      }
      try (Arena arena = Arena.ofConfined()) {
        long[] values =
            arguments.stream().mapToLong(argument -> valueOf(argument, arena).address()).toArray();
        long list =
            values.length == 0 ? 0 : arena.allocateFrom(ValueLayout.JAVA_LONG, values).address();
        context.call(
            LAUNCH_KERNEL,
            function,
            grid[0],
            grid[1],
            grid[2],
            block[0],
            block[1],
            block[2],
            geometry.localBytes(),
            driver.queue(),
            list,
            0);
      } finally {
        Reference.reachabilityFence(CudaModule.this);
      }
    }

    private long attribute(CuConstant attribute) {
      return NativeLibrary.output(
          cell -> context.call(FUNC_GET_ATTRIBUTE, cell, attribute.value(), function));
    }

    /** Gives 0 past the last parameter. */
    private long sizeOf(int index) {
      return NativeLibrary.output(
          size ->
              NativeLibrary.output(
                  offset ->
                      context.callUnless(
                          List.of(CUDA_ERROR_INVALID_VALUE),
                          FUNC_GET_PARAM_INFO,
                          function,
                          index,
                          offset,
                          size)));
    }
  }

  private static MemorySegment valueOf(Argument argument, Arena arena) {
    return switch (argument) {
      case Argument.Pointer(long handle, long offset) ->
          arena.allocateFrom(ValueLayout.JAVA_LONG, handle + offset);
      case Argument.Bytes(MemorySegment bytes) ->
          arena.allocate(bytes.byteSize(), Long.BYTES).copyFrom(bytes);
    };
  }
}
