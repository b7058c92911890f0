package dev.fuselage.gpu;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fuselage.Device;
import dev.fuselage.Nd;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Oclgrind simulates a device, and reports the races and bad accesses that a real one hides. */
@Timeout(600)
class OclgrindTest {
  private static final String CHECKED = "all agree";

  @TempDir Path folder;

  static final class RunsEverySkeleton {
    public static void main(String[] arguments) {
      Computations.all()
          .values()
          .forEach(computation -> SkeletonsTest.compare(Device.named("opencl"), computation));
      IO.println(CHECKED);
    }
  }

  static final class Races {
    public static void main(String[] arguments) {
      Gpu.of(Device.named("opencl"))
          .compile(
              KernelSource.of("__kernel void race(__global int* a) { a[0] = get_global_id(0); }"))
          .kernel("race")
          .launch(Grid.of(2), Nd.wrap(new int[1]));
    }
  }

  @Test
  void findsNothingInOurKernels() throws Exception {
    assertThat(simulate(RunsEverySkeleton.class)).containsExactly(CHECKED);
  }

  @Test
  void wouldFindARace() throws Exception {
    assertThat(simulate(Races.class)).anyMatch(line -> line.contains("data race"));
  }

  private List<String> simulate(Class<?> program) throws Exception {
    Path library = Components.file(Path.of("/usr/lib/oclgrind/liboclgrind-rt.so"), "oclgrind");
    return ChildJvm.run(
        program,
        Map.of(
            "FUSELAGE_OPENCL_LIBRARY",
            library.toString(),
            "FUSELAGE_KERNEL_CACHE",
            folder.toString(),
            "OCLGRIND_DATA_RACES",
            "1",
            "OCLGRIND_MAX_ERRORS",
            "5",
            // Optimising and inlining make intrinsics that the simulator does not have.
            "OCLGRIND_BUILD_OPTIONS",
            "-cl-opt-disable -DFUNCTION=static",
            "OCLGRIND_CHECK_API",
            "1"));
  }
}
