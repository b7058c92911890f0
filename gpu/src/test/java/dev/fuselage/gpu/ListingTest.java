package dev.fuselage.gpu;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fuselage.Device;
import dev.fuselage.error.DeviceException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** A busy or broken GPU hides no other, and listing them opens none. */
class ListingTest {
  static final class ListsTheStandIns {
    public static void main(String[] arguments) {
      assertThat(Device.available())
          .allMatch(device -> !device.description().isEmpty())
          .map(Device::name)
          .containsExactly("cpu", "opencl", "opencl:2", "cuda", "cuda:1", "cuda:5");
      assertThat(Gpu.available()).hasSize(5);
      Map<String, String> reasons = Device.unavailable();
      assertThat(reasons).containsOnlyKeys("opencl:1", "opencl:3", "cuda:2", "cuda:3", "cuda:4");
      assertThat(reasons.get("opencl:1")).contains("CL_INVALID_DEVICE");
      assertThat(reasons.get("opencl:3")).contains("platform", "CL_OUT_OF_HOST_MEMORY");
      assertThat(reasons.get("cuda:2")).contains("cuDeviceGet");
      assertThat(reasons.get("cuda:3")).contains("prohibited");
      assertThat(reasons.get("cuda:4")).contains("sm_30");
      assertThat(contextCounts()).containsExactly(0L, 0L);

      assertThatThrownBy(Device.named("opencl:2")::finish)
          .isInstanceOf(DeviceException.class)
          .hasMessageContainingAll("Hogged", "busy", "CL_DEVICE_NOT_AVAILABLE");
      assertThatThrownBy(Device.named("cuda:1")::finish)
          .isInstanceOf(DeviceException.class)
          .hasMessageContainingAll("busy", "CUDA_ERROR_DEVICE_UNAVAILABLE");
      List.of("opencl", "cuda:5", "opencl", "cuda:5").forEach(name -> Device.named(name).finish());
      assertThat(contextCounts()).containsExactly(1L, 1L);
      IO.println("done");
    }

    private static List<Long> contextCounts() {
      return List.of(
          StandIn.callIn(System.getenv("FUSELAGE_OPENCL_LIBRARY"), "context_count"),
          StandIn.callIn(System.getenv("FUSELAGE_CUDA_LIBRARY"), "context_count"));
    }
  }

  @Test
  void theSoundDevicesAreListedAndOnlyThoseUsedAreOpened() throws Exception {
    Map<String, String> libraries =
        Map.of(
            "FUSELAGE_OPENCL_LIBRARY", StandIn.OPENCL.library(),
            "FUSELAGE_CUDA_LIBRARY", StandIn.CUDA.library(),
            "FUSELAGE_NVRTC_LIBRARY", StandIn.CUDA.library());
    assertThat(ChildJvm.run(ListsTheStandIns.class, libraries)).endsWith("done");
  }
}
