package dev.fuselage.gpu.internal.opencl;

import static dev.fuselage.gpu.internal.opencl.ClConstant.*;
import static dev.fuselage.gpu.internal.opencl.ClFunction.*;

import dev.fuselage.error.DeviceException;
import dev.fuselage.error.MemoryLimitException;
import dev.fuselage.gpu.internal.driver.Driver;
import dev.fuselage.gpu.internal.driver.ForeignCompilers;
import dev.fuselage.gpu.internal.driver.NativeConstant;
import dev.fuselage.gpu.internal.driver.NativeLibrary;
import dev.fuselage.internal.plan.Lists;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.function.Supplier;
import java.util.stream.LongStream;

/** The OpenCL library, with every call's status checked. */
public final class OpenCl {
  private static final String ADVICE =
      "install your GPU's OpenCL driver, or PoCL for the CPU (on Debian, pocl-opencl-icd)";
  private static final List<String> NAMES =
      List.of("libOpenCL.so.1", "OpenCL.dll", "/System/Library/Frameworks/OpenCL.framework/OpenCL");

  private final NativeLibrary library = NativeLibrary.load("OPENCL_LIBRARY", NAMES, ADVICE);

  private OpenCl() {}

  /**
   * A way to get the driver of each device, GPUs first. Last comes one that throws for each
   * platform that is broken.
   *
   * @throws DeviceException if there is none
   */
  public static List<Supplier<Driver>> devices() {
    List<Supplier<Driver>> devices = ForeignCompilers.run(new OpenCl()::search);
    if (devices.isEmpty()) {
      throw new DeviceException("OpenCL has no device; " + ADVICE);
    }
    return devices;
  }

  /** Calls a function that returns a status, and gives that. */
  int attempt(ClFunction function, long... arguments) {
    return (int) library.call(function, arguments);
  }

  void call(ClFunction function, long... arguments) {
    check(function, attempt(function, arguments));
  }

  /** Calls a function that returns an object, and stores its status through one more argument. */
  long create(ClFunction function, long... arguments) {
    return createUnless(_ -> false, function, arguments);
  }

  /** As {@link #create}, but gives 0 for a status that is expected. */
  long createUnless(IntPredicate expected, ClFunction function, long... arguments) {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment cell = arena.allocate(ValueLayout.JAVA_INT);
      long[] all = Arrays.copyOf(arguments, arguments.length + 1);
      all[arguments.length] = cell.address();
      long object = library.call(function, all);
      int status = cell.get(ValueLayout.JAVA_INT, 0);
      if (expected.test(status)) {
        return 0;
      }
      check(function, status);
      return object;
    }
  }

  /** A number or a handle that a {@code clGet...Info} function knows of an object. */
  long number(ClFunction getInfo, long object, ClConstant property) {
    return NativeLibrary.output(
        value -> call(getInfo, object, property.value(), Long.BYTES, value, 0));
  }

  String text(long device, ClConstant property) {
    byte[] text = property(device, property);
    return MemorySegment.ofArray(Arrays.copyOf(text, text.length + 1)).getString(0).strip();
  }

  List<Long> sizes(long device, ClConstant property) {
    return longs(property(device, property));
  }

  static void check(ClFunction function, int status) {
    if (status == 0) {
      return;
    }
    String message =
        function.symbol() + " failed with " + NativeConstant.describe(ClConstant.values(), status);
    if (status == CL_MEM_OBJECT_ALLOCATION_FAILURE.value()) {
      throw new MemoryLimitException("the OpenCL device is out of memory: " + message);
    }
    throw new DeviceException(message);
  }

  private List<Supplier<Driver>> search() {
    long kinds =
        CL_DEVICE_TYPE_GPU.value()
            | CL_DEVICE_TYPE_ACCELERATOR.value()
            | CL_DEVICE_TYPE_CPU.value();
    List<Long> ids = new ArrayList<>();
    List<Supplier<Driver>> broken = new ArrayList<>();
    for (long platform : list(GET_PLATFORM_IDS, CL_PLATFORM_NOT_FOUND_KHR)) {
      try {
        ids.addAll(list(GET_DEVICE_IDS, CL_DEVICE_NOT_FOUND, platform, kinds));
      } catch (DeviceException | MemoryLimitException failure) {
        broken.add(
            () -> {
              throw new DeviceException("a platform is broken: " + failure.getMessage());
            });
      }
    }
    ids.sort(Comparator.comparing(id -> !isGpu(id)));
    return Lists.concat(ids.stream().map(this::driverOf).toList(), broken);
  }

  private Supplier<Driver> driverOf(long id) {
    return () -> ForeignCompilers.run(() -> new OpenClDriver(this, id));
  }

  /** A device that does not answer is none, and says why when it is asked for. */
  private boolean isGpu(long device) {
    long type =
        NativeLibrary.output(
            cell -> attempt(GET_DEVICE_INFO, device, CL_DEVICE_TYPE.value(), Long.BYTES, cell, 0));
    return (type & CL_DEVICE_TYPE_GPU.value()) != 0;
  }

  /** The handles from a function whose last parameters are a capacity, an array and a count. */
  private List<Long> list(ClFunction function, ClConstant none, long... leading) {
    long count =
        NativeLibrary.output(
            cell -> {
              int status = attempt(function, joined(leading, 0, 0, cell));
              check(function, status == none.value() ? 0 : status);
            });
    if (count == 0) {
      return List.of();
    }
    return longs(
        NativeLibrary.bytes(
            count * Long.BYTES, array -> call(function, joined(leading, count, array, 0))));
  }

  private byte[] property(long device, ClConstant property) {
    long size =
        NativeLibrary.output(count -> call(GET_DEVICE_INFO, device, property.value(), 0, 0, count));
    return NativeLibrary.bytes(
        size, value -> call(GET_DEVICE_INFO, device, property.value(), size, value, 0));
  }

  private static List<Long> longs(byte[] bytes) {
    return Arrays.stream(MemorySegment.ofArray(bytes).toArray(ValueLayout.JAVA_LONG_UNALIGNED))
        .boxed()
        .toList();
  }

  private static long[] joined(long[] first, long... second) {
    return LongStream.concat(Arrays.stream(first), Arrays.stream(second)).toArray();
  }
}
