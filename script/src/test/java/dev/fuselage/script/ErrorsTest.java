package dev.fuselage.script;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** An error is one line that gives the place, Python's class and the values involved. */
class ErrorsTest {
  private static ScriptException errorOf(String source) {
    return org.junit.jupiter.api.Assertions.assertThrows(
        ScriptException.class, () -> Script.parse(source, "t.py").run());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          np.ones(2) + np.ones(3)              | t.py:1:12: ValueError:     | (2,)
          x = 1;;y = np.arange(3)[7]           | t.py:1:7: SyntaxError:     | ';'
          np.arange(3)[7]                      | t.py:1:13: IndexError:     | 7
          np.arange(3)[::0]                    | t.py:1:13: ValueError:     | zero
          np.ones(2).sum(axis=4)               | t.py:1:12: ValueError:     | axis 4
          np.ones(2) & 1                       | t.py:1:12: TypeError:      | float64
          np.ones(2, np.int8) + 300            | t.py:1:21: OverflowError:  | 300
          np.zeros(2, shap=3)                  | t.py:1:4: TypeError:       | 'shap'
          np.ones(10**15).copy()[::2][0] = nan | t.py:1:34: NameError:      | 'nan'
          np.load('a.npy')                     | t.py:1:4: PermissionError: | a.npy
          np.save('a.npy', [1])                | t.py:1:4: PermissionError: | a.npy
          np.loadtxt('a.csv')                  | t.py:1:4: PermissionError: | a.csv
          np.ones(1).tofile('a')               | t.py:1:12: PermissionError: | 'a'
          """)
  void namesThePlaceTheClassAndTheValues(String source, String start, String value) {
    assertThat(errorOf(source).getMessage()).startsWith(start).contains(value).doesNotContain("\n");
  }

  @Test
  void anErrorInAFunctionIsPlacedThere() {
    ScriptException error = errorOf("def f(a):\n    return a.reshape(4)\n\nf(np.arange(3))");
    assertThat(error.line()).isEqualTo(2);
    assertThat(error.errorClass()).isEqualTo("ValueError");
    assertThat(error).hasCauseInstanceOf(IllegalArgumentException.class);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          class A: pass                      | class
          import pandas                      | pandas
          {1, 2}                             | set
          b'x'                               | bytes
          open('x')                          | open
          (y := 1)                           | :=
          def f(): yield 1                   | yield
          import scipy.stats                 | scipy.stats
          np.ma.array([1])                   | numpy.ma
          np.ones(2).byteswap()              | byteswap
          np.array(['a'])                    | str
          np.zeros(2, dtype=object)          | object
          np.zeros(2, dtype='datetime64[s]') | datetime64
          'a'.title()                        | title
          """)
  void whatIsValidButUnsupportedIsNamed(String source, String feature) {
    ScriptException error = errorOf(source);
    assertThat(error.errorClass()).as(error.getMessage()).isEqualTo("NotImplementedError");
    assertThat(error.detail()).contains(feature);
  }
}
