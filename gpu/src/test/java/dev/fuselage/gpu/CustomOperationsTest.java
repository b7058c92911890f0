package dev.fuselage.gpu;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fuselage.CustomOperation;
import dev.fuselage.Device;
import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.Program;
import dev.fuselage.RandomKey;
import dev.fuselage.error.DeviceException;
import dev.fuselage.gpu.internal.backend.GpuBackend;
import dev.fuselage.gpu.internal.code.Skeleton;
import dev.fuselage.gpu.internal.cuda.Nvrtc;
import dev.fuselage.gpu.internal.driver.Dialect;
import dev.fuselage.type.Complex;
import dev.fuselage.type.DType;
import java.util.List;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

/** A user's operation gives the same on a device, by its own source or by way of the host. */
class CustomOperationsTest {
  /** Each row's product with a vector, and whether it is positive, which alone is written. */
  private static final CustomOperation ON_HOST =
      CustomOperation.of(
          "weigh",
          in -> List.of(Nd.zeros(DType.BOOL, in.get(0).shape(0)), in.get(0).sum(1)),
          (in, out) -> {
            out.get(1).assign(in.get(0).mul(in.get(1)).sum(1));
            out.get(0).assign(out.get(1).greater(0));
          });

  private static final CustomOperation WEIGH =
      ON_HOST.withGpuSource(
          """
          GLOBAL const in0_type* row = in0 + i * in0_shape1;
          for (i64 j = 0; j < in1_size; j++) out1[i] += row[j] * in1[j];
          if (out1[i] > 0) out0[i] = 1;
          """,
          in -> in.get(0).shape(0));

  private static final CustomOperation TURN =
      CustomOperation.of(
              "turn", in -> in, (in, out) -> out.get(0).assign(in.get(0).mul(new Complex(0, 1))))
          .withGpuSource("out0[2 * i] = -in0[2 * i + 1]; out0[2 * i + 1] = in0[2 * i];")
          .withVjp((_, _, cotangents) -> List.of(cotangents.get(0).mul(new Complex(0, 1))));

  private static NdArray whole(long... shape) {
    return RandomKey.of(1).random(shape).mul(9).floor().sub(4).astype(DType.FLOAT32).eval();
  }

  private static NdArray joined(List<NdArray> results) {
    return Nd.where(results.get(0), results.get(1), results.get(1).mul(100));
  }

  @Test
  void operandsMayLieAnyhowAndBeBatchedOrEmpty() {
    for (CustomOperation weigh : List.of(WEIGH, ON_HOST)) {
      Program program = Program.of((rows, weights) -> joined(weigh.applyAll(rows, weights)));
      compare(() -> program.call(whole(1001, 3), whole(3)));
      compare(() -> program.call(whole(3, 5).transpose(), whole(9).slice("::-3")));
      compare(() -> program.call(whole(4, 0), whole(0)));
      compare(() -> program.vmap(0).call(whole(7, 5, 3), whole(3)));
    }
  }

  @Test
  void complexNumbersArePairs() {
    Program loss = Program.of(x -> TURN.apply(x.mul(new Complex(1, 2))).square().imag().sum());
    compare(() -> loss.grad().vmap().call(whole(4, 5)));
  }

  @Test
  void anExplanationSaysWhereItRuns() {
    NdArray rows = whole(4, 3).on(Components.device());
    assertThat(WEIGH.applyAll(rows, whole(3)).getLast().explain().fallbacks()).isEmpty();
    assertThat(ON_HOST.applyAll(rows, whole(3)).getLast().explain().fallbacks())
        .containsExactly("weigh runs on the host, as it has no GPU source");
  }

  @Test
  void aFaultInTheSourceIsShownWithItsLine() {
    NdArray x = whole(3).on(Components.device());
    assertThatThrownBy(() -> TURN.withGpuSource("\nout0[i] = unheard;").apply(x).eval())
        .isInstanceOf(DeviceException.class)
        .hasMessageContaining("unheard")
        .hasMessageMatching("(?s).*source[:(]2.*");
  }

  @Test
  void nvrtcCompilesTheSameText() {
    Nvrtc nvrtc = Components.nvrtc();
    Device device = Components.device();
    device.run(() -> WEIGH.applyAll(whole(4, 3), whole(3)).getLast().eval());
    assertThat(GpuBackend.of(device).programs().bodies())
        .filteredOn(body -> body.contains("work_item"))
        .isNotEmpty()
        .allSatisfy(
            body ->
                assertThat(
                        nvrtc.compile(
                            Skeleton.prelude(Dialect.CUDA) + body, Nvrtc.EXACT_OPTIONS, 90))
                    .isNotEmpty());
  }

  private static void compare(Supplier<NdArray> computation) {
    SkeletonsTest.compare(Components.device(), computation);
  }
}
