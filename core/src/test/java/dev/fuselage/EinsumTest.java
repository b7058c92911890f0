package dev.fuselage;

import static dev.fuselage.Nd.einsum;
import static dev.fuselage.Nd.einsumPath;
import static dev.fuselage.Nd.ones;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.fuselage.type.Complex;
import dev.fuselage.type.DType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Einstein sums, beside one product of all the operands that is summed at the end. */
class EinsumTest {
  private static final String LETTERS = "ijkl";

  private final Random random = new Random(1);

  @Test
  void randomSumsAreThoseOfOneLargeProduct() {
    for (int round = 0; round < 120; round++) {
      // More than 8 operands are ordered greedily.
      int count = round % 10 == 0 ? 9 + random.nextInt(3) : 1 + random.nextInt(4);
      List<String> terms = IntStream.range(0, count).mapToObj(_ -> someOf(LETTERS, 3)).toList();
      long[] extents = random.longs(LETTERS.length(), 1, 6).toArray();
      DType dtype = List.of(DType.FLOAT64, DType.INT8, DType.COMPLEX128).get(round % 3);
      check(terms, someOf(String.join("", terms), 4), extents, dtype);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ijk,jl | ilk
          ijk,jl | kil
          ijk,lj | ikl
          ik,ki  | ''
          ij,j   | i
          ji,j   | i
          ijk,ikl | ilj
          """)
  void longAxesTakeOtherWaysToTheSameSums(String terms, String output) {
    for (long side : new long[] {31, 32}) {
      for (DType dtype : List.of(DType.FLOAT32, DType.COMPLEX128)) {
        check(List.of(terms.split(",", -1)), output, new long[] {side, 3, side, side}, dtype);
      }
    }
  }

  @Test
  void aChainStartsAtItsThinEnd() {
    NdArray square = ones(50, 50);
    assertThat(einsumPath("ij,jk,k->i", square, square, ones(50)))
        .containsExactly(List.of(1, 2), List.of(0, 1));
    assertThat(einsumPath("i,ij,jk->k", ones(50), square, square))
        .containsExactly(List.of(0, 1), List.of(0, 1));
  }

  @Test
  void aLongChainNeverHoldsAllItsAxes() {
    List<String> terms = new ArrayList<>();
    for (char letter = 'a'; letter < 'z'; letter++) {
      terms.add(letter + Character.toString(letter + 1));
    }
    Collections.shuffle(terms, random);
    NdArray[] halves = Collections.nCopies(25, ones(8, 8).div(2)).toArray(new NdArray[0]);
    assertThat(einsum(String.join(",", terms) + "->", halves).toDouble()).isEqualTo(0x1p53);
  }

  @Test
  void matricesGoToTheMatrixProductAndTheRestIsFused() {
    NdArray m = RandomKey.of(1).random(300, 300).eval();
    assertThat(einsum("ij,kj->ki", m, m).explain().toString()).contains("blocked matrix product");
    assertThat(einsum("ij,kj->ki", m, m).explain().kernelCount()).isEqualTo(1);
    assertThat(einsum("ij,ij,ij->i", m, m, m).explain().kernelCount()).isEqualTo(1);
  }

  @Test
  void oneOperandThatIsNotSummedGivesAViewAndAnyOtherResultIsNew() {
    NdArray m = Nd.zeros(2, 2);
    einsum("ii->i", m).assign(7);
    assertThat(m.toDoubleArray()).containsExactly(7, 0, 0, 7);
    einsum("ijk->jk", Nd.expandDims(m, 0)).assign(1);
    assertThat(m.toDoubleArray()).containsExactly(7, 0, 0, 7);
  }

  @Test
  void aSumOfNoTermsIsZeroWhateverTheOtherFactors() {
    assertThat(einsum("i,j->j", ones(0), ones(2).div(0)).toDoubleArray()).containsExactly(0, 0);
  }

  @Test
  void canBeTraced() {
    Program form = Program.of((x, m) -> einsum("...i,ij,...j", x, m, x));
    assertThat(form.call(ones(2, 3), Nd.eye(3).mul(2)).toDoubleArray()).containsExactly(6, 6);
    NdArray turn = Nd.eye(8).mul(new Complex(0, 1));
    NdArray squared = Program.of(m -> einsum("ij,jk", m, m)).call(turn);
    assertThat(Nd.arrayEqual(squared, Nd.eye(8).neg())).isTrue();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          ij          | are for 1 operand(s), not 2
          ij,ijk      | give "ijk" to operand 1, whose shape is (3, 4)
          ij,ij       | give 'i' an extent of 2, and of 3 in operand 1
          ii,jk       | give 'i' an extent of 2, and of 3 in operand 0
          ij,jk->iz   | 'z' in the output, but in no operand
          ij,jk->ii   | 'i' twice in the output
          i1,jk       | have '1' in "i1"
          ...j,jk->k  | need "..." in the output
          ......,jk   | have '.' in
          ...,...     | an axis under "..." an extent of 2
          """)
  void refusesAndSaysWhy(String subscripts, String reason) {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> einsum(subscripts, ones(2, 3), ones(3, 4)))
        .withMessageContaining(reason);
  }

  @Test
  void refusesTooManyOperands() {
    NdArray[] many = Collections.nCopies(257, ones(1)).toArray(new NdArray[0]);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> einsum("i" + ",i".repeat(256), many))
        .withMessageContaining("up to 256");
  }

  /** Up to {@code most} different letters of a text, in any order. */
  private String someOf(String text, int most) {
    List<String> letters =
        new ArrayList<>(text.chars().distinct().mapToObj(Character::toString).toList());
    Collections.shuffle(letters, random);
    return String.join("", letters.subList(0, random.nextInt(Math.min(most, letters.size()) + 1)));
  }

  /** The elements are small whole numbers, so every order gives the same sums. */
  private void check(List<String> terms, String output, long[] extents, DType dtype) {
    List<NdArray> operands = new ArrayList<>();
    NdArray product = ones(dtype);
    for (String term : terms) {
      long[] shape = term.chars().mapToLong(letter -> extents[LETTERS.indexOf(letter)]).toArray();
      NdArray operand = RandomKey.of(random.nextLong()).random(shape).mul(5).floor().sub(2);
      operand = dtype.isComplex() ? operand.add(operand.square().mul(new Complex(0, 1))) : operand;
      operands.add(operand.astype(dtype).eval());
      product = product.mul(alongAllLetters(operands.getLast(), term));
    }
    int[] summed =
        IntStream.range(0, LETTERS.length())
            .filter(axis -> output.indexOf(LETTERS.charAt(axis)) < 0)
            .toArray();
    String subscripts = String.join(",", terms) + "->" + output;
    NdArray got = einsum(subscripts, operands.toArray(new NdArray[0]));
    NdArray wanted = product.sum(Axes.of(summed).keepDims(), dtype);
    assertThat(got.dtype()).isEqualTo(dtype);
    assertThat(Nd.arrayEqual(alongAllLetters(got, output), wanted)).as(subscripts).isTrue();
  }

  private static NdArray alongAllLetters(NdArray array, String term) {
    int[] order = LETTERS.chars().map(term::indexOf).filter(axis -> axis >= 0).toArray();
    long[] shape =
        LETTERS.chars().map(term::indexOf).mapToLong(at -> at < 0 ? 1 : array.shape(at)).toArray();
    return array.transpose(order).reshape(shape);
  }
}
