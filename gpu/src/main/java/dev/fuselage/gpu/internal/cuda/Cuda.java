package dev.fuselage.gpu.internal.cuda;

import static dev.fuselage.gpu.internal.cuda.CuFunction.*;

import dev.fuselage.error.DeviceException;
import dev.fuselage.error.MemoryLimitException;
import dev.fuselage.gpu.internal.driver.Driver;
import dev.fuselage.gpu.internal.driver.NativeLibrary;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.LongStream;

/** The CUDA driver's library, with every call's status checked. */
public final class Cuda {
  private static final String ADVICE = "install NVIDIA's driver for CUDA 12 or 13";

  private final NativeLibrary library =
      NativeLibrary.load("CUDA_LIBRARY", List.of("libcuda.so.1", "nvcuda.dll"), ADVICE);

  private Cuda() {}

  /**
   * A way to get the driver of each device.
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
    check(function, attempt(function, arguments));
  }

  /** Calls a function, and gives its status. */
  long attempt(CuFunction function, long... arguments) {
    return library.call(function, arguments);
  }

  void check(CuFunction function, long status) {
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
