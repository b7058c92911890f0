package dev.fuselage.gpu;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.fuselage.Device;
import dev.fuselage.NdArray;
import dev.fuselage.type.DType;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.stream.LongStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/**
 * Wraps CUDA memory made of chunks. Chunks 0, 1, 2 and 4 of one range are mapped, and chunk 5 is
 * another allocation. Each element holds its own position.
 */
class VirtualMemoryTest {
  private static final long CHUNK = 64;
  private static final Device HOST = Device.cpu().alwaysLazy();

  private final Gpu gpu = Gpu.of(StandIn.CUDA.newDevice());
  private final MemorySegment memory =
      Arena.global().allocateFrom(ValueLayout.JAVA_LONG, LongStream.range(0, 6 * CHUNK).toArray());

  @BeforeEach
  void map() {
    for (long chunk : new long[] {0, 1, 2, 4, 5}) {
      long start = address(chunk * CHUNK);
      StandIn.CUDA.call("map_chunk", start, CHUNK * Long.BYTES, chunk == 5 ? start : address(0));
    }
  }

  @Test
  void anArraySpansTheChunksOfOneRange() {
    NdArray array = wrap(10, 3 * CHUNK);
    assertThat(array.toLongArray()).containsExactly(LongStream.range(10, 3 * CHUNK).toArray());
    array.set("-1", -7);
    assertThat(memory.getAtIndex(ValueLayout.JAVA_LONG, 3 * CHUNK - 1)).isEqualTo(-7);
  }

  @Test
  void aHoleOrANeighbourIsRefused() {
    assertRefused(10, 3 * CHUNK + 1, "the device memory has 1456");
    assertRefused(0, 5 * CHUNK, "the device memory has 1536");
    assertRefused(4 * CHUNK, 5 * CHUNK + 1, "the device memory has 512");
    assertRefused(3 * CHUNK, 3 * CHUNK + 1, "is in no allocation");
  }

  @Test
  void aWriteThroughOneWrapSparesTheLazyReadersOfAnother() {
    NdArray before = wrap(0, 2 * CHUNK).sum();
    wrap(CHUNK, 3 * CHUNK).assign(0);
    assertThat(before.toLong()).isEqualTo(LongStream.range(0, 2 * CHUNK).sum());
  }

  @Test
  void aWrapThatHasLostAChunkDoesNotStopWritesToTheRest() {
    NdArray stale = wrap(0, 2 * CHUNK);
    assertThat(stale.sum().toLong()).isPositive();
    NdArray rest = wrap(CHUNK, 2 * CHUNK);
    StandIn.CUDA.call("unmap_chunk", address(0));
    rest.assign(1);
    assertThat(rest.sum().toLong()).isEqualTo(CHUNK);
    assertThat(stale.size()).isEqualTo(2 * CHUNK);
  }

  /** Its operations run on the CPU, as the stand-in's kernels do nothing. */
  private NdArray wrap(long first, long end) {
    return gpu.wrap(address(first), DType.INT64, end - first).on(HOST);
  }

  private long address(long element) {
    return memory.address() + element * Long.BYTES;
  }

  private void assertRefused(long first, long end, String reason) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> wrap(first, end))
        .withMessageContaining(reason);
  }
}
