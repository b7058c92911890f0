package dev.fuselage.gpu.internal.cuda;

import static dev.fuselage.gpu.internal.cuda.CuFunction.*;

import dev.fuselage.error.DeviceException;
import dev.fuselage.error.MemoryLimitException;
import dev.fuselage.gpu.internal.driver.Driver;
import dev.fuselage.gpu.internal.driver.NativeLibrary;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** The CUDA driver's library, with every call's status checked. */
public final class Cuda {
  private static final String ADVICE = "install NVIDIA's driver for CUDA 12 or 13";

  private final NativeLibrary library =
      NativeLibrary.load("CUDA_LIBRARY", List.of("libcuda.so.1", "nvcuda.dll"), ADVICE);

  private Cuda() {}

  /**
   * A way to open each device.
   *
   * @throws DeviceException if there is none
   */
  public static List<Supplier<Driver>> devices() {
    Cuda cuda = new Cuda();
    cuda.call(INIT, 0);
    long version = NativeLibrary.output(cell -> cuda.call(DRIVER_GET_VERSION, cell));
    String versionName = version / 1000 + "." + version % 1000 / 10;
    if (version < 12_000) {
      throw new DeviceException("the driver is for CUDA " + versionName + "; " + ADVICE);
    }
    Nvrtc nvrtc = new Nvrtc((int) version / 1000);
    return LongStream.range(0, NativeLibrary.output(cell -> cuda.call(DEVICE_GET_COUNT, cell)))
        .<Supplier<Driver>>mapToObj(
            ordinal ->
                () ->
                    new CudaDriver(
                        cuda, nvrtc, ordinal, "CUDA " + versionName + ", NVRTC " + nvrtc.version()))
        .toList();
  }

  boolean has(CuFunction function) {
    return library.has(function);
  }

  /** Calls a function that needs no context. */
  void call(CuFunction function, long... arguments) {
    check(function, library.call(function, arguments));
  }

  /**
   * Calls a function in a context, and leaves the thread's own context as it was.
   *
   * @param expected a failure that gives false, and no exception
   */
  boolean callIn(
      long context, @Nullable CuConstant expected, CuFunction function, long... arguments) {
    call(CTX_PUSH_CURRENT, context);
    long status;
    try {
      status = library.call(function, arguments);
    } finally {
      NativeLibrary.output(popped -> call(CTX_POP_CURRENT, popped));
    }
    if (expected != null && status == expected.value()) {
      return false;
    }
    check(function, status);
    return true;
  }

  private void check(CuFunction function, long status) {
    if (status == 0) {
      return;
    }
    long name = NativeLibrary.output(cell -> library.call(GET_ERROR_NAME, status, cell));
    String message =
        "%s failed with %s (%d)"
            .formatted(function.symbol(), name == 0 ? "error" : NativeLibrary.textAt(name), status);
    if (status == CuConstant.CUDA_ERROR_OUT_OF_MEMORY.value()) {
      throw new MemoryLimitException("the CUDA device is out of memory: " + message);
    }
    throw new DeviceException(message);
  }
}
