package dev.fuselage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.fuselage.type.DType;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class ProgramTest {
  private final NdArray x = Nd.arange(6).reshape(2, 3).astype(DType.FLOAT32);

  @Test
  void tracesOnceForEachSignature() {
    AtomicInteger traces = new AtomicInteger();
    Program scale =
        Program.of(
            (a, k) -> {
              traces.incrementAndGet();
              return a.sub(a.mean()).mul(k);
            });
    for (int k = 0; k < 5; k++) {
      assertThat(scale.call(x.add(k), k + 0.5).toFloatArray())
          .isEqualTo(x.sub(2.5).mul(k + 0.5).toFloatArray());
    }
    assertThat(scale.call(x, 1.0).dtype()).isEqualTo(DType.FLOAT32);
    assertThat(traces).hasValue(1);
    assertThat(scale.call(x.slice("::-1, 1:"), 2.0).toFloatArray()).containsExactly(2, 4, -4, -2);
    assertThat(traces).hasValue(2);
  }

  @Test
  void resultsAreFreshEvenIfTheyAreArgumentsOrRepeated() {
    NdArray constant = Nd.arange(2);
    Program program =
        Program.ofMany(
            in -> {
              NdArray sum = in.array(0).sum(0);
              return List.of(in.array(0), sum, sum, constant);
            });
    program.callAll(x).forEach(result -> result.assign(-1));
    List<NdArray> results = program.callAll(x);
    results.get(1).assign(0);
    assertThat(results).map(result -> result.sum().toInt()).containsExactly(15, 0, 15, 1);
  }

  @Test
  void writesIntoTheCallersArraysWhichMayBeArguments() {
    double[] memory = {1, 2, 3, 4};
    NdArray state = Nd.wrap(memory);
    Program.of(a -> a.slice("::-1").add(a.sum())).callInto(state, state);
    assertThat(memory).containsExactly(14, 13, 12, 11);
    Program.of(a -> a.mul(2)).callInto(state.slice("::-2"), Nd.ones(2));
    assertThat(memory).containsExactly(14, 2, 12, 2);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Program.of(a -> a.sum()).callInto(state, state))
        .withMessageContaining("(4,)");
  }

  @Test
  void mayWriteToItsOwnArraysAndCallOtherPrograms() {
    Program twice = Program.of(a -> a.mul(2));
    Program program =
        Program.of(
            (a, at) -> {
              NdArray own = twice.call(a).flatten();
              own.slice(":2").assign(9);
              own.set(at, -1);
              return Nd.sort(own);
            });
    assertThat(program.call(x, new long[] {5}).toIntArray()).containsExactly(-1, 4, 6, 8, 9, 9);
    assertThatThrownBy(() -> program.call(x, new long[] {6}))
        .isInstanceOf(IndexOutOfBoundsException.class);
  }

  @Test
  void takesAKeyButRefusesWhatWouldHappenOnlyOnce() {
    Program noise =
        Program.ofMany(in -> List.of(in.key(0).split(3).standardNormal(4).mul(in.array(1))));
    for (long seed = 0; seed < 2; seed++) {
      assertThat(
              Nd.arrayEqual(
                  noise.call(RandomKey.of(seed), 2),
                  RandomKey.of(seed).split(3).standardNormal(4).mul(2)))
          .isTrue();
    }
    Rng rng = Nd.defaultRng(1);
    assertThatThrownBy(() -> Program.of(a -> a.add(rng.random())).call(x))
        .hasMessageContaining("RandomKey");
    assertThatThrownBy(() -> Program.of(a -> a.div(a.sum().toDouble())).call(x))
        .hasMessageStartingWith("NdArray.toDouble, at ProgramTest.java:")
        .hasMessageContaining("no values yet");
    assertThatThrownBy(() -> Program.of(a -> Nd.unique(a)).call(x))
        .hasMessageStartingWith("Program.call, at ProgramTest.java:")
        .hasMessageContaining("whose length depends");
  }

  @Test
  void aWarmKernelAllocatesNothingForEachElement() {
    Program program = Program.of(a -> a.exp().mul(a).sum());
    NdArray large = Device.cpu().withThreads(1).call(() -> Nd.linspace(0, 1, 1 << 22).eval());
    program.warmUp(large);
    var thread =
        (com.sun.management.ThreadMXBean) java.lang.management.ManagementFactory.getThreadMXBean();
    // Other tests share these stages, and may have sent one back to the JIT for a moment.
    long allocated = Long.MAX_VALUE;
    for (int call = 0; call < 200 && allocated >= 1 << 20; call++) {
      long before = thread.getCurrentThreadAllocatedBytes();
      assertThat(program.call(large).toDouble()).isCloseTo(1 << 22, withinPercentage(0.001));
      allocated = thread.getCurrentThreadAllocatedBytes() - before;
    }
    assertThat(allocated).isLessThan(1 << 20);
  }
}
