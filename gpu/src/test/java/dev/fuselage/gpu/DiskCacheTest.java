package dev.fuselage.gpu;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fuselage.gpu.internal.backend.GpuBackend;
import dev.fuselage.gpu.internal.device.Block;
import dev.fuselage.gpu.internal.device.DiskCache;
import dev.fuselage.gpu.internal.device.Programs;
import dev.fuselage.gpu.internal.driver.Geometry;
import dev.fuselage.internal.memory.Buffer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Compiled kernels outlive a process, and a damaged entry is only a miss. */
class DiskCacheTest {
  private static final String BODY = "#define GROUP 1\nKERNEL run(GLOBAL i32* a) { a[0] = 42; }";

  @TempDir Path folder;

  @Test
  void aKernelRunsFromASoundEntryAndAfterADamagedOne() throws IOException {
    assertThat(runInANewCache()).isEqualTo(42);
    Path entry = folder.toFile().listFiles()[0].toPath();
    Object first = Files.getAttribute(entry, "fileKey");
    assertThat(runInANewCache()).isEqualTo(42);
    assertThat(Files.getAttribute(entry, "fileKey")).isEqualTo(first);

    Files.write(entry, Arrays.copyOf(Files.readAllBytes(entry), 100));
    assertThat(runInANewCache()).isEqualTo(42);
    assertThat(Files.size(entry)).isGreaterThan(100);
  }

  @Test
  void writersThatShareNothingButTheDirectoryLeaveWholeEntries() {
    IntStream.range(0, 200)
        .parallel()
        .forEach(
            turn -> {
              byte[] value = new byte[50_000];
              Arrays.fill(value, (byte) turn);
              DiskCache cache = new DiskCache(folder, Long.MAX_VALUE);
              cache.put("key", value);
              byte[] read = cache.get("key").orElseThrow();
              assertThat(read).hasSize(value.length).containsOnly(read[0]);
            });
    assertThat(folder.toFile().list()).hasSize(1);
  }

  @Test
  void entriesPastTheLimitAreDropped() {
    new DiskCache(folder, 100).put("old", new byte[200]);
    DiskCache later = new DiskCache(folder, 100);
    later.put("new", new byte[1]);
    assertThat(later.get("old")).isEmpty();
    assertThat(later.get("new")).isPresent();
  }

  private int runInANewCache() {
    GpuBackend backend = GpuBackend.of(Components.device());
    Block block = backend.memory().allocate(Integer.BYTES, true);
    new Programs(backend.driver(), Optional.of(new DiskCache(folder, Long.MAX_VALUE)))
        .kernel(BODY)
        .launch(Geometry.ofGroups(1, 1), List.of(block.pointer()));
    int[] result = new int[1];
    block.download(0, Buffer.ofArray(result), 0, Integer.BYTES);
    return result[0];
  }
}
