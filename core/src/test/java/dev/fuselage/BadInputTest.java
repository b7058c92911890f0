package dev.fuselage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fuselage.error.DTypeException;
import dev.fuselage.error.MemoryLimitException;
import dev.fuselage.type.DType;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class BadInputTest {
  @Test
  void errorsComeFromTheCallAndNameTheValues() {
    NdArray a = Nd.ones(2, 3);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> a.add(Nd.ones(4)))
        .withMessageContaining("(2, 3) (4,)");
    assertThatIllegalArgumentException().isThrownBy(() -> a.sum(2)).withMessageContaining("axis 2");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> a.slice("::0"))
        .withMessageContaining("zero");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Nd.zeros(new long[65]))
        .withMessageContaining("64");
    assertThatThrownBy(() -> a.at(0, -4))
        .hasMessage("index -4 is out of bounds for axis 1 with size 3");
    assertThatThrownBy(() -> a.get(Nd.arange(5000)))
        .hasMessage("index 2 is out of bounds for axis 0 with size 2");
    assertThatThrownBy(() -> a.get(Nd.array(new long[] {-1}).view(DType.UINT64)))
        .hasMessageContaining("18446744073709551615");
    assertThatThrownBy(() -> a.bitwiseAnd(1))
        .isInstanceOf(DTypeException.class)
        .hasMessageContaining("float64");
  }

  @Test
  void theFirstFaultOfAKeyIsTheOneReported() {
    NdArray a = Nd.ones(2, 3);
    assertThatThrownBy(() -> a.slice("5, ::0")).isInstanceOf(IndexOutOfBoundsException.class);
    assertThatThrownBy(() -> a.slice("::0, 5")).hasMessage("slice step cannot be zero");
    assertThatThrownBy(
            () -> Vec.range(3).map(step -> a.slice(Index.all().step(step)).size()).toList())
        .hasMessage("slice step cannot be zero");
  }

  @Test
  void anArrayOutlivesARefusedAllocation() {
    NdArray huge = Nd.arange(1L << 45);
    assertThatThrownBy(huge::eval)
        .isInstanceOf(MemoryLimitException.class)
        .hasMessageContaining("256.0 TiB");
    assertThat(huge.at(-1).getLong()).isEqualTo((1L << 45) - 1);
  }

  @Test
  void aSliceIsAViewOrAClearError() {
    Random random = new Random(1);
    List<String> pieces =
        List.of(
            "1",
            "-",
            "+",
            ":",
            ":",
            ",",
            "...",
            "None",
            " ",
            "0",
            "99999999999999999999",
            ".",
            "x",
            "\u0663");
    int views = 0;
    for (int i = 0; i < 20_000; i++) {
      String text =
          random
              .ints(random.nextInt(7), 0, pieces.size())
              .mapToObj(pieces::get)
              .collect(Collectors.joining());
      try {
        views += Nd.zeros(3, 4).slice(text).size() <= 12 ? 1 : 0;
      } catch (IllegalArgumentException | IndexOutOfBoundsException refusal) {
        assertThat(refusal.getMessage())
            .as(text)
            .containsAnyOf("column", "index", "indices", "zero");
      }
    }
    assertThat(views).isGreaterThan(2000);
  }
}
