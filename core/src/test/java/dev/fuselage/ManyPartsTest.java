package dev.fuselage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fuselage.type.DType;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("property")
class ManyPartsTest {
  @ParameterizedTest
  @ValueSource(ints = {2, 3, 255, 256, 700})
  void aStackKeepsTheValuesThatItsRowsHad(int count) {
    Random random = new Random(count);
    int length = 1 + random.nextInt(9);
    int axis = random.nextInt(2);
    double[] expected = new double[count * length];
    List<NdArray> rows = new ArrayList<>();
    for (int row = 0; row < count; row++) {
      double[] values = random.doubles(2L * length).toArray();
      rows.add(Nd.array(values).astype(DType.COMPLEX128).eval().slice("::-2"));
      for (int i = 0; i < length; i++) {
        expected[axis == 0 ? row * length + i : i * count + row] = values[2 * (length - i) - 1];
      }
    }
    NdArray stacked = Nd.stack(rows, axis);
    rows.forEach(row -> row.assign(7));
    assertThat(stacked.real().toDoubleArray()).containsExactly(expected);
    assertThat(stacked.imag().any().toBoolean()).isFalse();
  }
}
