package dev.fuselage.gpu;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fuselage.Device;
import dev.fuselage.gpu.internal.backend.CudaProvider;
import dev.fuselage.gpu.internal.backend.OpenClProvider;
import dev.fuselage.gpu.internal.driver.NativeFunction;
import dev.fuselage.gpu.internal.driver.NativeLibrary;
import dev.fuselage.internal.array.DeviceHandle;
import dev.fuselage.internal.runtime.BackendProvider;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A driver that is built from C for the tests. Its source says which rules it enforces. */
enum StandIn {
  CUDA("stand_in_cuda.c", CudaProvider::new),
  OPENCL("modest_opencl.c", OpenClProvider::new, "-Wl,--no-as-needed", "-l:libOpenCL.so.1");

  private static final List<String> LIBRARY_SETTINGS =
      List.of("fuselage.cuda.library", "fuselage.nvrtc.library", "fuselage.opencl.library");

  private final String source;
  private final Supplier<BackendProvider> provider;
  private final List<String> linking;
  private @Nullable Path library;

  private record Function(String symbol, String signature) implements NativeFunction {}

  StandIn(String source, Supplier<BackendProvider> provider, String... linking) {
    this.source = source;
    this.provider = provider;
    this.linking = List.of(linking);
  }

  synchronized String library() {
    if (library == null) {
      library = build();
    }
    return library.toString();
  }

  /** Its first device, with nothing yet opened, linked or compiled. */
  Device newDevice() {
    String path = library();
    LIBRARY_SETTINGS.forEach(setting -> System.setProperty(setting, path));
    System.setProperty("fuselage.kernel.cache", "off");
    try {
      return new DeviceHandle(name(), 1, Device.Simd.AUTO, false, provider.get().backend(0));
    } finally {
      LIBRARY_SETTINGS.forEach(System::clearProperty);
      System.clearProperty("fuselage.kernel.cache");
    }
  }

  /** Calls one of the functions that it has for the tests. */
  long call(String function, long... arguments) {
    return callIn(library(), function, arguments);
  }

  static long callIn(String library, String function, long... arguments) {
    return NativeLibrary.load("STAND_IN", List.of(library), "")
        .call(new Function(function, "i" + "l".repeat(arguments.length)), arguments);
  }

  private Path build() {
    String compiler = Components.file(Path.of("/usr/bin/gcc"), "gcc").toString();
    if (this == OPENCL) {
      Components.file(Path.of("/usr/include/CL"), "opencl-c-headers");
      Components.file(Path.of("/etc/OpenCL/vendors/pocl.icd"), "pocl-opencl-icd");
    }
    try (InputStream text = requireNonNull(StandIn.class.getResourceAsStream(source))) {
      Path built = Files.createTempFile("stand-in", ".so");
      built.toFile().deleteOnExit();
      List<String> command =
          new ArrayList<>(List.of(compiler, "-shared", "-fPIC", "-o" + built, "-xc", "-"));
      command.addAll(linking);
      Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
      try (OutputStream input = process.getOutputStream()) {
        text.transferTo(input);
      }
      String log = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
      assertThat(process.onExit().join().exitValue()).as(log).isZero();
      return built;
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }
}
