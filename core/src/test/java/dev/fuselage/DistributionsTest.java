package dev.fuselage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Draws beside their exact distribution functions, as record_distributions.py wrote them down. */
class DistributionsTest {
  private static final long DRAWS = 60_000;

  /** A call, and the probabilities of the bins between some cuts. */
  @SuppressWarnings("ArrayRecordComponent") // never compared
  record Law(String method, List<Object> arguments, double[] cuts, double[] probabilities) {

    static Law parse(String line) {
      List<String> call = List.of(line.substring(0, line.indexOf(':')).split(" "));
      List<Object> arguments = new ArrayList<>();
      for (String word : call.subList(1, call.size())) {
        arguments.add(word.matches("-?\\d+") ? (Object) Long.valueOf(word) : Double.valueOf(word));
      }
      String[] pairs = line.substring(line.indexOf(':') + 2).split(",? ", -1);
      double[] cuts = new double[pairs.length / 2];
      double[] probabilities = new double[cuts.length + 1];
      double below = 0;
      for (int i = 0; i < cuts.length; i++) {
        cuts[i] = Double.parseDouble(pairs[2 * i]);
        probabilities[i] = Double.parseDouble(pairs[2 * i + 1]) - below;
        below += probabilities[i];
      }
      probabilities[cuts.length] = 1 - below;
      return new Law(call.getFirst(), arguments, cuts, probabilities);
    }

    NdArray draw(Distributions source, List<?> given, long... shape) {
      List<Class<?>> types = new ArrayList<>(Collections.nCopies(given.size(), Object.class));
      types.add(long[].class);
      try {
        return (NdArray)
            Distributions.class
                .getMethod(method, types.toArray(Class<?>[]::new))
                .invoke(source, Stream.concat(given.stream(), Stream.of(shape)).toArray());
      } catch (ReflectiveOperationException e) {
        throw new LinkageError(toString(), e);
      }
    }

    long[] count(NdArray draws) {
      long[] counts = new long[probabilities.length];
      for (double draw : draws.toDoubleArray()) {
        if (Double.isNaN(draw)) {
          throw new AssertionError(this + " drew NaN");
        }
        int place = Arrays.binarySearch(cuts, draw);
        counts[place < 0 ? -place - 1 : place]++;
      }
      return counts;
    }

    @Override
    public String toString() {
      return method + arguments;
    }
  }

  static List<Law> laws() throws IOException {
    return lines("distributions.txt").stream().map(Law::parse).toList();
  }

  @ParameterizedTest
  @MethodSource("laws")
  void drawsFollowTheirLaw(Law law) {
    Rng rng = Nd.defaultRng(law.toString().hashCode());
    ChiSquare.assertFits(law.count(law.draw(rng, law.arguments(), DRAWS)), law.probabilities());
  }

  /** Numbers settle the choice of algorithm at the call, and arrays leave it to each element. */
  @ParameterizedTest
  @MethodSource("laws")
  void aDrawDependsOnKeyPositionAndParametersAlone(Law law) {
    RandomKey key = RandomKey.of(3);
    List<NdArray> arrays =
        law.arguments().stream().map(x -> Nd.array(Collections.nCopies(100, x))).toList();
    assertThat(
            Nd.arrayEqual(
                law.draw(key, arrays, 3, 100).ravel(),
                law.draw(key, law.arguments(), 2000).slice(":300")))
        .isTrue();
  }

  @Test
  void aMeanThatIsOnePercentOffIsNoticed() throws IOException {
    Law law =
        laws().stream().filter(x -> x.toString().equals("poisson[30]")).findAny().orElseThrow();
    ChiSquare.assertDiffers(law.count(RandomKey.of(1).poisson(30.3, DRAWS)), law.probabilities());
  }

  /** A line has a stream's first draw, and a hash of enough more to include retries. */
  @Test
  void theStreamsNeverChange() throws IOException {
    List<String> streams = new ArrayList<>();
    for (Law law : laws()) {
      double[] draws = law.draw(RandomKey.of(42), law.arguments(), 2000).toDoubleArray();
      streams.add("%s: %s, hash %08x".formatted(law, draws[0], Arrays.hashCode(draws)));
    }
    assertThat(streams).isEqualTo(lines("streams.txt"));
  }

  private static List<String> lines(String resource) throws IOException {
    try (InputStream table = DistributionsTest.class.getResourceAsStream(resource)) {
      return new String(table.readAllBytes(), UTF_8).lines().toList();
    }
  }
}
