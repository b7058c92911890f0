package dev.fuselage.script;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** NumPy's scalars are computed without arrays, and must get the very bits that arrays get. */
@Tag("property")
class NumPyScalarsTest {
  private static final List<String> UNARY =
      List.of(
          ("negative positive absolute sign square reciprocal sqrt cbrt exp expm1 log log1p sin cos"
                  + " tan arcsin tanh floor rint isnan signbit spacing logical_not invert"
                  + " bitwise_count")
              .split(" "));
  private static final List<String> BINARY =
      List.of(
          ("add subtract multiply divide floor_divide remainder fmod power power power gcd minimum"
                  + " fmax equal less greater_equal logical_and bitwise_xor left_shift right_shift"
                  + " copysign nextafter ldexp hypot arctan2 logaddexp")
              .split(" "));
  private static final List<String> DTYPES =
      List.of(
          "bool int8 int16 int32 int64 uint8 uint16 uint32 uint64 float16 float32 float64"
              .split(" "));
  private static final List<String> NUMBERS =
      List.of(
          "0 1 2 3 4 5 -1 -7 127 128 255 256 70000 -2**31 2**53+1 2**63-1 -2**63 True False 0.5 2.0 -0.0 0.1 -3.75 1e10 1e300 np.inf np.nan"
              .split(" "));

  private final Random random = new Random(1);

  /** An operand as a scalar, and as what gives an array's answer: itself if it is Python's. */
  private record Operand(String scalar, String array) {}

  @Test
  void ufuncsGiveWhatTheyGiveOnArrays() {
    int answered = 0;
    for (int trial = 0; trial < 1500; trial++) {
      boolean isUnary = random.nextInt(3) == 0;
      List<Operand> operands = new ArrayList<>(List.of(numpy()));
      if (!isUnary) {
        operands.add(random.nextInt(2), random.nextBoolean() ? numpy() : python());
      }
      String function = "np." + pick(isUnary ? UNARY : BINARY);
      answered +=
          agree(
              function
                  + operands.stream()
                      .map(Operand::scalar)
                      .collect(Collectors.joining(", ", "(", ")")),
              function
                  + operands.stream()
                      .map(Operand::array)
                      .collect(Collectors.joining(", ", "(", ")[0]")));
    }
    assertThat(answered).isGreaterThan(1000);
  }

  @Test
  void castsAndStoresGiveWhatTheyGiveOnArrays() {
    int answered = 0;
    for (int trial = 0; trial < 400; trial++) {
      Operand value = random.nextBoolean() ? numpy() : python();
      String dtype = pick(DTYPES);
      String onArrays = "z = np.zeros(2, '%s'); z[:] = %s; z[0]".formatted(dtype, value.array);
      answered += agree("np.%s(%s)".formatted(dtype, value.scalar), onArrays);
      // Signed integers take a NumPy scalar as they take a Python number, which must fit.
      String stored =
          dtype.startsWith("int") && !value.scalar.equals(value.array)
              ? value.scalar + ".item()"
              : value.array;
      answered +=
          agree(
              "z = np.zeros(2, '%s'); z[0] = %s; z[0]".formatted(dtype, value.scalar),
              "z = np.zeros(2, '%s'); z[:] = %s; z[0]".formatted(dtype, stored));
    }
    assertThat(answered).isGreaterThan(600);
  }

  @Test
  void aNegativePowerOfAnIntegerFailsAsItDoesOnArrays() {
    for (String dtype : DTYPES) {
      agree(
          "np.%s(3) ** -300".formatted(dtype),
          "(np.full(2, 3).astype('%s') ** -300)[0]".formatted(dtype));
    }
  }

  @Test
  void aScalarKeepsItsValueWhenItsArrayChanges() {
    assertThat(answer("a = np.arange(3.0); x = a[1]; a[1] = 9; x.reshape(1)[0] = 8; x"))
        .isEqualTo("np.float64(1.0)");
  }

  /** Gives 1 if there is an answer, 0 for an error. */
  private static int agree(String onScalars, String onArrays) {
    String expected = answer(onArrays);
    assertThat(answer(onScalars)).as(onScalars).isEqualTo(expected);
    return expected.endsWith("Error") ? 0 : 1;
  }

  private static String answer(String source) {
    try {
      return Script.parse(source, "t.py").run().lastValue().orElseThrow().repr();
    } catch (ScriptException error) {
      return error.errorClass();
    }
  }

  private Operand numpy() {
    String array = "np.array([%1$s, %1$s]).astype('%2$s')".formatted(pick(NUMBERS), pick(DTYPES));
    return new Operand(array + "[0]", array);
  }

  private Operand python() {
    String number = pick(NUMBERS);
    return new Operand(number, number);
  }

  private String pick(List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
