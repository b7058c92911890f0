package dev.fuselage.script;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.util.ArrayList;
import java.util.List;
import java.util.logging.Logger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** NumPy accepts each of these, so none may be ignored, or be called a mistake. */
class UnsupportedNumPyTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          np.clip(v, 0, 1, dtype='f4')                  | 'dtype'
          np.add.outer(v, v, dtype='f4')                | 'dtype'
          np.pad(v, 1, 'reflect', reflect_type='odd')   | 'reflect_type'
          np.isclose(v, v, atol=v)                      | an array as the argument 'atol'
          np.interp(1, v, v * 1j, left=2j)              | a complex number as the argument 'left'
          np.trapezoid(v, dx=[2])                       | an array as the argument 'dx'
          np.hanning(2.5)                               | a fraction as the argument 'M'
          np.loadtxt(['1 2'])                           | a list of lines
          np.random.default_rng([1, 2])                 | a sequence as a seed
          np.random.default_rng(2**64)                  | a seed beyond
          np.arange(3j)                                 | complex
          np.histogram(v * 1j)                          | complex
          complex('1j')                                 | from a str
          np.add(v, v, casting='no')                    | 'no'
          np.dtype([])                                  | a struct with no numbers
          np.dtype({'names': ['a', 'b'], 'formats': [int, int], 'offsets': [0, 2]}) | fields that overlap
          np.zeros(2, 'g')                              | the dtype g
          np.zeros(2, '(2,3)f4')                        | the dtype (2,3)f4
          np.zeros(2, ('f4', 3))                        | the dtype ('f4', 3)
          v.view('>f8')                                 | big-endian
          v.view(np.dtype('>f8'))                       | big-endian
          v.astype('>f8').view('u1')                    | big-endian
          np.zeros(2, list)                             | the dtype object
          np.array([1, None])                           | the dtype object
          np.array([2**70])                             | the dtype object
          np.where(v > 1, v, None)                      | the dtype object
          v.dtype.char                                  | numpy.dtype.char
          v.flat.coords                                 | numpy.flatiter.coords
          v[0].is_integer()                             | numpy.float64.is_integer
          np.add.identity                               | numpy.ufunc.identity
          np.ndarray.sum                                | numpy.ndarray.sum
          np.add(v, v, out=...)                         | 'out'
          np.issubdtype(np.floating, np.number)         | numpy.floating
          np.dtype({'a': ('f4', 0)})                    | a dtype's dict
          np.dtype([(('title', 'a'), 'f4')])            | a title
          np.dtype('(2,2)f4,i4')                        | the dtype (2,2)f4
          np.count_nonzero(np.ones(2, 'i4,f4'))         | the truth value of a struct
          np.convolve(v, v, 2)                          | a number as the argument 'mode'
          v.dtype < v.dtype                             | ordering dtypes
          """)
  void isRefusedByName(String source, String feature) {
    String program = "v = np.array([1.0, 2]); rng = np.random.default_rng(0); " + source;
    ScriptException error =
        assertThrows(ScriptException.class, () -> Script.parse(program, "t.py").run());
    assertThat(error.errorClass()).as(error.getMessage()).isEqualTo("NotImplementedError");
    assertThat(error.detail()).contains(feature);
  }

  @Test
  void aScriptThatAsksForFloatErrorsIsToldOnceAndGoesOn() {
    List<String> warnings = new ArrayList<>();
    Logger logger = Logger.getLogger("dev.fuselage");
    logger.setFilter(record -> !warnings.add(record.getMessage()));
    try {
      String source = "np.seterr(all='raise')\nwith np.errstate(over='raise'): x = 2\nx";
      assertThat(Script.parse(source, "t.py").run().lastValue().orElseThrow()).hasToString("2");
    } finally {
      logger.setFilter(null);
    }
    assertThat(warnings).singleElement().asString().contains("all='raise'", "np.isfinite");
  }
}
