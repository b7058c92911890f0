package dev.fuselage.examples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fuselage.script.Environment;
import dev.fuselage.script.Script;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Runs each example as a user would, from its source file. */
class ExamplesTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Mandelbrot      | points never escape
          BarrierOption   | price: 3.6
          KMeans          | centres: [0, 0, 6, 1, 2, 7]
          AtomicHistogram | 2073600 pixels
          PricingSummary  | count=320000
          Wave            | peak at 0.50
          Spectrogram     | the hum is at 500 Hz
          ValueAtRisk     | parametric: 20,305
          Greeks          | all within 3% of the closed form
          Spirals         | 400 of 400 points
          """)
  void compilesWithNoFallbackAndPrints(String name, String expected) throws Exception {
    assertThat(runJava(name)).contains(expected);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Portfolio | [ 0.0874 -0.0093 -0.0104  0.2184] 529 [[0 2]]
          Peaks     | [2.  4.5 8. ] 1.189 [1656  222  123]
          Network   | 0.2016 285
          """)
  void aPortAndItsOriginalPrintWhatNumPyDoes(String name, String recorded) throws Exception {
    assertThat(runJava("ported/" + name)).endsWith(recorded);
    assertThat(runScript("ported/" + name.toLowerCase(Locale.ROOT))).isEqualTo(recorded);
  }

  /**
   * The days that are left bring 150,000, -100,000 and 27,778. The quantile is 2% up from the
   * worst.
   */
  @Test
  void valueAtRiskTakesAnIndexOfDatesAndMissingPrices() throws Exception {
    Path prices =
        Files.writeString(
            folder.resolve("prices.csv"),
            """
            ,A,B
            2024-01-01,100,10
            2024-01-02,110,12
            2024-01-03,,1
            2024-01-04,50,20
            2024-01-05,45,18
            2024-01-06,45,19
            """);
    assertThat(runJava("ValueAtRisk", prices.toString()))
        .contains("3 daily returns of [A, B]", "historical: 97,444");
  }

  /** ACME's 40 shares are worth 404 on the 2nd, and BOLT's 10 are worth 205 and then 190. */
  @Test
  void positionsFindTheirPricesByDateAndTicker() throws Exception {
    assertThat(runJava("JoinPrices"))
        .contains(
            "date,value\n2024-01-02,609.0\n2024-01-03,190.0\n",
            "no price for Position[date=2024-01-03, ticker=ACME, shares=45]");
  }

  @Test
  void theScriptPrintsWhatNumPyDoes() throws IOException {
    assertThat(runScript("heat")).isEqualTo("[100.   61.3  31.2  12.9   4.3]");
  }

  private String runJava(String name, String... arguments) throws Exception {
    String source = Snippet.ROOT.resolve("examples/" + name + ".java").toString();
    Stream<String> launch = Stream.of("-cp", System.getProperty("java.class.path"), source);
    return JavaProcess.run(
        folder, Stream.concat(launch, Stream.of(arguments)).toArray(String[]::new));
  }

  private static String runScript(String name) throws IOException {
    StringBuilder printed = new StringBuilder();
    Script.parse(Files.readString(Snippet.ROOT.resolve("examples/" + name + ".py")), name)
        .run(Environment.empty().withOutput(printed));
    return printed.toString().strip();
  }
}
