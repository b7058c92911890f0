package dev.fuselage.examples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fuselage.script.Environment;
import dev.fuselage.script.Script;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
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

  @Test
  void theScriptPrintsWhatNumPyDoes() throws IOException {
    assertThat(runScript("heat")).isEqualTo("[100.   61.3  31.2  12.9   4.3]");
  }

  private String runJava(String name) throws Exception {
    return JavaProcess.run(
        folder,
        "-cp",
        System.getProperty("java.class.path"),
        Snippet.ROOT.resolve("examples/" + name + ".java").toString());
  }

  private static String runScript(String name) throws IOException {
    StringBuilder printed = new StringBuilder();
    Script.parse(Files.readString(Snippet.ROOT.resolve("examples/" + name + ".py")), name)
        .run(Environment.empty().withOutput(printed));
    return printed.toString().strip();
  }
}
