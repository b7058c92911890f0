package dev.fuselage.internal.cpu.matmul;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;

import dev.fuselage.internal.cpu.TestRegions;
import dev.fuselage.internal.cpu.machine.Tier;
import dev.fuselage.internal.cpu.threads.CpuContext;
import dev.fuselage.internal.memory.Region;
import dev.fuselage.internal.scalar.ScalarType;
import java.util.List;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("property")
class GemmTest {
  private static final List<ScalarType> TYPES = List.of(ScalarType.F32, ScalarType.F64);
  private static final CpuContext PLAIN = new CpuContext(1, Tier.NEVER);

  private final SplittableRandom random = new SplittableRandom(1);

  @ParameterizedTest
  @CsvSource({
    "1,1,1,1",
    "2,0,3,4",
    "2,3,0,4",
    "9000,3,3,3",
    "3,6,256,6",
    "2,5,257,7",
    "700,7,9,8",
    "1,13,513,65",
    "1,800,3,790",
    "2,131,270,401",
    "2,5,8191,3",
    "2,3,20001,5"
  })
  void matchesPlainLoopsWithTheSameBitsOnEveryPath(int count, int m, int k, int n) {
    for (ScalarType type : TYPES) {
      Region a = whole(type, count, m, k);
      Region b = whole(type, count, k, n);
      assertArrayEquals(plainLoops(a, b), multiply(a, b, PLAIN));

      Region x = fractions(type, count, m, k);
      Region y = fractions(type, count, k, n);
      long[] expected = multiply(x, y, PLAIN);
      assertArrayEquals(
          expected, multiply(TestRegions.offHeap(x), y, new CpuContext(3, Tier.AUTO)));
      if (k > 0) {
        Region left = TestRegions.scrambled(x);
        assertArrayEquals(
            expected, multiply(left, TestRegions.scrambled(y), new CpuContext(8, Tier.NEVER)));
      }
    }
  }

  @Test
  void vectorKernelsGiveTheBitsOfScalarOnes() {
    for (ScalarType type : TYPES) {
      for (int registers : new int[] {1, 2, 4}) {
        int lanes = (registers == 4 ? 512 : 128) / type.bitSize();
        RegisterTile tile = new RegisterTile(type, lanes * registers, lanes, registers);
        assertArrayEquals(runKernel(tile.scalar()), runKernel(tile));
      }
    }
  }

  @Test
  void longFloatSumsStayAccurate() {
    Region a = TestRegions.of(ScalarType.F32, _ -> ScalarType.F32.bitsOf(0.1), 1, 2, 500_000);
    Region b = TestRegions.of(ScalarType.F32, _ -> ScalarType.F32.bitsOf(1), 1, 500_000, 2);
    assertThat(ScalarType.F32.toDouble(multiply(a, b, PLAIN)[0])).isBetween(49_999.5, 50_000.5);
  }

  private static long[] runKernel(RegisterTile tile) {
    ScalarType type = tile.type();
    Object operands = TestRegions.of(type, i -> type.bitsOf(Math.sin(i)), 2000).array();
    Object scratch = TestRegions.of(type, i -> type.bitsOf(Math.cos(i)), 2000).array();
    Region result = TestRegions.of(type, type::bitsOf, 500);
    MicroKernel kernel = KernelWriter.compile(tile);
    kernel.pack(7, operands, 100, 71, scratch, 1);
    kernel.multiplyAdd(
        7, operands, 3, 11, scratch, 1, scratch, 1000, tile.columns(), result.array(), 5, 67);
    return TestRegions.bits(result);
  }

  private Region whole(ScalarType type, long... shape) {
    return TestRegions.of(type, _ -> type.bitsOf(random.nextInt(-9, 10)), shape);
  }

  private Region fractions(ScalarType type, long... shape) {
    return TestRegions.of(type, _ -> type.bitsOf(random.nextDouble(-1, 1)), shape);
  }

  private static long[] multiply(Region a, Region b, CpuContext context) {
    long[] shape = {a.layout().extent(0), a.layout().extent(1), b.layout().extent(2)};
    Region dirty = TestRegions.of(a.type(), _ -> -1, shape);
    Region output = a.array() == null ? TestRegions.offHeap(dirty) : dirty;
    Gemm.multiply(a, b, output, context);
    return TestRegions.bits(output);
  }

  private static long[] plainLoops(Region a, Region b) {
    ScalarType type = a.type();
    long[] left = TestRegions.bits(a);
    long[] right = TestRegions.bits(b);
    int m = (int) a.layout().extent(1);
    int k = (int) a.layout().extent(2);
    int n = (int) b.layout().extent(2);
    long[] result = new long[(int) a.layout().extent(0) * m * n];
    for (int at = 0; at < result.length; at++) {
      int row = at / n;
      double sum = 0;
      for (int i = 0; i < k; i++) {
        sum +=
            type.toDouble(left[row * k + i]) * type.toDouble(right[(row / m * k + i) * n + at % n]);
      }
      result[at] = type.bitsOf(sum);
    }
    return result;
  }
}
