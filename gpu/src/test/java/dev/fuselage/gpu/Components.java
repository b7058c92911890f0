package dev.fuselage.gpu;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fuselage.Device;
import dev.fuselage.error.DeviceException;
import dev.fuselage.gpu.internal.cuda.Nvrtc;
import dev.fuselage.internal.memory.Settings;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import org.junit.jupiter.api.Assumptions;

/**
 * The real components that the tests run on. Where one is missing its tests are skipped, unless
 * {@code FUSELAGE_REQUIRE_COMPONENTS} is set, as it is in CI.
 */
final class Components {
  private Components() {}

  /** The device that {@code FUSELAGE_TEST_DEVICE} names, or else the first OpenCL one. */
  static Device device() {
    String name = Objects.requireNonNullElse(Settings.get("TEST_DEVICE"), "opencl");
    String absence = Device.unavailable().get(name);
    require(absence == null, absence);
    return Device.named(name);
  }

  static Path file(Path path, String component) {
    require(Files.exists(path), path + " is missing; install " + component);
    return path;
  }

  static Nvrtc nvrtc() {
    try {
      return new Nvrtc(13);
    } catch (DeviceException missing) {
      require(false, missing.getMessage());
      throw missing;
    }
  }

  /** The directory of cuda.h and nvrtc.h. */
  static Path cudaHeaders() {
    Path directory =
        Path.of(
            Objects.requireNonNullElse(Settings.get("CUDA_HEADERS"), "/usr/local/cuda/include"));
    file(
        directory.resolve("nvrtc.h"),
        "the CUDA headers, and name their directory in FUSELAGE_CUDA_HEADERS");
    return directory;
  }

  private static void require(boolean present, String reason) {
    if (Settings.get("REQUIRE_COMPONENTS") != null) {
      assertThat(present).as(reason).isTrue();
    }
    Assumptions.assumeTrue(present, reason);
  }
}
