package dev.fuselage.internal.element;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.Program;
import dev.fuselage.internal.array.ArrayHandle;
import dev.fuselage.internal.array.Storages;
import dev.fuselage.internal.memory.Threshold;
import dev.fuselage.type.DType;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;

/** Which arrays keep their versions during a statement with passing reads. */
class StatementsTest {
  /** Large enough that arithmetic is lazy, and that a write of it all may wait. */
  private static final int SIZE = 70_000;

  private final NdArray target = Nd.array(new double[SIZE]);
  private final NdArray source = Nd.array(new double[SIZE]);

  private static boolean keepsVersion(NdArray array) {
    return Storages.of(ArrayHandle.of(array)).current().mayHaveReaders();
  }

  private static void read(NdArray array) {
    var _ = array.add(1);
  }

  @Test
  void onlyALargeArrayGains() {
    assumeFalse(Threshold.plansEverything(), "no array is small");
    long small = Threshold.SMALL.value();
    assertThat(Statements.gainsFromPassingReads(Nd.zeros(DType.INT8, small))).isFalse();
    assertThat(Statements.gainsFromPassingReads(Nd.zeros(DType.INT8, small + 1))).isTrue();
  }

  @Test
  void anArrayThatIsOnlyReadKeepsNoVersion() {
    Statements.withPassingReads(target, () -> target.assign(source.add(1)));
    assertThat(keepsVersion(source)).isFalse();
    source.assign(5);
    assertThat(target.equal(1).all().toBoolean()).isTrue();
  }

  @Test
  void theTargetAndWrappedMemoryKeepTheirs() {
    NdArray wrapped = Nd.wrap(new double[SIZE]);
    Statements.withPassingReads(target.reshape(2, -1), () -> read(target.add(wrapped)));
    assertThat(keepsVersion(target)).isTrue();
    assertThat(keepsVersion(wrapped)).isTrue();
  }

  @Test
  void aWriteThatWaitsKeepsAllThatItWillRead() {
    Statements.withPassingReads(target, () -> target.assign(source.add(1).mul(2).add(target)));
    source.assign(5);
    assertThat(target.equal(2).all().toBoolean()).isTrue();
  }

  @Test
  void readsAfterAFailedStatementKeepTheirVersions() {
    assertThatThrownBy(() -> Statements.withPassingReads(target, () -> target.assign(Nd.ones(2))))
        .isInstanceOf(IllegalArgumentException.class);
    read(source);
    assertThat(keepsVersion(source)).isTrue();
  }

  @Test
  void readsOfAnotherThreadKeepTheirVersions() {
    Statements.withPassingReads(
        target,
        () ->
            CompletableFuture.runAsync(() -> read(source), work -> new Thread(work).start())
                .join());
    assertThat(keepsVersion(source)).isTrue();
  }

  @Test
  void aTracedStatementKeepsWhatItCaptures() {
    Program program =
        Program.of(
            (NdArray x) -> {
              NdArray sum = x.copy();
              Statements.withPassingReads(sum, () -> sum.assign(sum.add(source)));
              return sum;
            });
    NdArray first = program.call(target);
    assertThat(keepsVersion(source)).isTrue();
    source.assign(5);
    assertThat(first.equal(0).all().toBoolean()).isTrue();
  }
}
