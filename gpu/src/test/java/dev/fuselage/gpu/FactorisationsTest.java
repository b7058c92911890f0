package dev.fuselage.gpu;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fuselage.Linalg;
import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.Program;
import dev.fuselage.RandomKey;
import dev.fuselage.error.LinalgException;
import dev.fuselage.type.DType;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A device leaves factorisations to the host, between kernels of its own. */
class FactorisationsTest {
  private static List<NdArray> factorise(NdArray a) {
    NdArray part = a.mul(2).slice(":, 1:, :0:-1");
    Linalg.Svd svd = Linalg.thinSvd(part);
    return List.of(
        Linalg.solve(part, part.slice("0, 0")).add(1),
        svd.u(),
        svd.s().neg(),
        Linalg.eigvals(part),
        Linalg.det(part.slice(":, :0, :0")));
  }

  @ParameterizedTest
  @ValueSource(strings = {"float32", "complex128"})
  void theyGiveTheBitsOfTheCpu(String dtype) {
    NdArray a = RandomKey.of(1).random(3, 13, 13).astype(DType.named(dtype)).eval();
    List<NdArray> want = factorise(a);
    List<NdArray> got = factorise(a.on(Components.device()));
    for (int i = 0; i < want.size(); i++) {
      assertThat(got.get(i).device()).isEqualTo(Components.device());
      assertThat(Nd.arrayEqual(got.get(i).eval().on(a.device()), want.get(i))).isTrue();
    }
  }

  @Test
  void anExplanationSaysWhereTheyRun() {
    NdArray identity = Nd.eye(3).on(Components.device());
    assertThat(Linalg.inv(identity).explain().toString()).contains("inverse runs on the host");
    assertThat(Program.of(a -> Linalg.det(a)).explain(identity).toString())
        .contains("on the host: elimination");
    assertThatThrownBy(() -> Linalg.inv(identity.mul(0))).isInstanceOf(LinalgException.class);
  }
}
