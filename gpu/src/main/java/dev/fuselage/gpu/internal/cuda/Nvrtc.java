package dev.fuselage.gpu.internal.cuda;

import static dev.fuselage.gpu.internal.cuda.NvrtcFunction.*;

import dev.fuselage.error.DeviceException;
import dev.fuselage.gpu.internal.driver.ForeignCompilers;
import dev.fuselage.gpu.internal.driver.NativeLibrary;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** NVIDIA's run-time compiler. It needs no GPU. */
public final class Nvrtc {
  /** IEEE arithmetic, as on the CPU. */
  public static final List<String> EXACT_OPTIONS =
      List.of("--std=c++17", "--fmad=false", "--ftz=false", "--prec-div=true", "--prec-sqrt=true");

  private final NativeLibrary library;

  /**
   * Loads the newest version whose code a driver can run.
   *
   * @param driverMajor the driver's major CUDA version
   * @throws DeviceException if there is none
   */
  public Nvrtc(int driverMajor) {
    List<String> names = new ArrayList<>();
    for (int major = Math.max(driverMajor, 12); major >= 12; major--) {
      String file = "libnvrtc.so." + major;
      names.addAll(List.of(file, "/usr/local/cuda/lib64/" + file, "nvrtc64_" + major + "0_0.dll"));
    }
    library =
        NativeLibrary.load(
            "NVRTC_LIBRARY",
            names,
            "install NVRTC (in the CUDA toolkit, or conda-forge's cuda-nvrtc)");
  }

  public String version() {
    long major =
        NativeLibrary.output(first -> NativeLibrary.output(second -> call(VERSION, first, second)));
    long minor =
        NativeLibrary.output(second -> NativeLibrary.output(first -> call(VERSION, first, second)));
    return major + "." + minor;
  }

  /**
   * Compiles to machine code, or to PTX for a GPU that is newer than this compiler.
   *
   * @param architecture the compute capability, such as 90
   */
  public byte[] compile(String source, List<String> options, int architecture) {
    int target = nearest(architecture);
    List<String> all = new ArrayList<>(options);
    all.add("--gpu-architecture=" + (target == architecture ? "sm_" : "compute_") + target);
    return ForeignCompilers.run(
        () -> {
          try (Arena arena = Arena.ofConfined()) {
            MemorySegment cell = arena.allocate(ValueLayout.JAVA_LONG);
            call(
                CREATE_PROGRAM,
                cell.address(),
                arena.allocateFrom(source).address(),
                arena.allocateFrom("kernel.cu").address(),
                0,
                0,
                0);
            long program = cell.get(ValueLayout.JAVA_LONG, 0);
            try {
              build(program, all, arena);
              return target == architecture
                  ? fetch(program, GET_CUBIN_SIZE, GET_CUBIN)
                  : fetch(program, GET_PTX_SIZE, GET_PTX);
            } finally {
              call(DESTROY_PROGRAM, cell.address());
            }
          }
        });
  }

  private void build(long program, List<String> options, Arena arena) {
    long[] texts =
        options.stream().mapToLong(option -> arena.allocateFrom(option).address()).toArray();
    long status =
        library.call(
            COMPILE_PROGRAM,
            program,
            texts.length,
            arena.allocateFrom(ValueLayout.JAVA_LONG, texts).address());
    if (status == CuConstant.NVRTC_ERROR_COMPILATION.value()
        || status == CuConstant.NVRTC_ERROR_INVALID_OPTION.value()) {
      String log =
          MemorySegment.ofArray(fetch(program, GET_PROGRAM_LOG_SIZE, GET_PROGRAM_LOG)).getString(0);
      throw new DeviceException(
          "the CUDA compiler failed with " + describe(status) + ":\n" + log.strip());
    }
    check(COMPILE_PROGRAM, status);
  }

  /**
   * The newest architecture that it compiles for, of those whose code runs on this one.
   *
   * @throws DeviceException if there is none
   */
  int nearest(int architecture) {
    long count = NativeLibrary.output(cell -> call(GET_NUM_SUPPORTED_ARCHS, cell));
    byte[] supported =
        NativeLibrary.bytes(count * Integer.BYTES, array -> call(GET_SUPPORTED_ARCHS, array));
    return Arrays.stream(MemorySegment.ofArray(supported).toArray(ValueLayout.JAVA_INT_UNALIGNED))
        .filter(known -> known <= architecture)
        .max()
        .orElseThrow(
            () ->
                new DeviceException(
                    "NVRTC "
                        + version()
                        + " no longer compiles for sm_"
                        + architecture
                        + "; set FUSELAGE_NVRTC_LIBRARY to that of CUDA 12"));
  }

  private byte[] fetch(long program, NvrtcFunction getSize, NvrtcFunction get) {
    return NativeLibrary.bytes(
        NativeLibrary.output(size -> call(getSize, program, size)),
        bytes -> call(get, program, bytes));
  }

  private void call(NvrtcFunction function, long... arguments) {
    check(function, library.call(function, arguments));
  }

  private void check(NvrtcFunction function, long status) {
    if (status != 0) {
      throw new DeviceException(function.symbol() + " failed with " + describe(status));
    }
  }

  private String describe(long status) {
    return NativeLibrary.textAt(library.call(GET_ERROR_STRING, status));
  }
}
