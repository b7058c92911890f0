package dev.fuselage;

import static dev.fuselage.type.DType.BOOL;
import static dev.fuselage.type.DType.COMPLEX64;
import static dev.fuselage.type.DType.FLOAT64;
import static dev.fuselage.type.DType.INT32;
import static dev.fuselage.type.DType.INT8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.fuselage.error.DTypeException;
import dev.fuselage.type.Casting;
import dev.fuselage.type.Complex;
import dev.fuselage.type.DType;
import dev.fuselage.type.StructType;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Work between two struct dtypes. The expected values are NumPy's. */
class StructCastsTest {
  private static final StructType INTS = pair("a", INT32, "b", INT32);
  private static final StructType FLOATS = pair("a", FLOAT64, "b", FLOAT64);
  private static final StructType RENAMED = pair("x", INT32, "y", INT32);

  static Stream<Arguments> casts() {
    return Stream.of(
        arguments(INTS, FLOATS, true, "[(1., 2.)]"),
        arguments(INTS, RENAMED, true, "[(1, 2)]"),
        arguments(INTS, pair("b", INT8, "a", BOOL), false, "[(1,  True)]"),
        arguments(one(INTS), one(FLOATS), true, "[((1., 2.),)]"),
        arguments(INT32, INTS, false, "[(1, 1)]"),
        arguments(INT32, one(COMPLEX64, 2), false, "[([1.+0.j, 1.+0.j],)]"),
        arguments(one(INT32), FLOAT64, false, "[1.]"),
        arguments(one(one(INT32, 3)), INT32, false, "[1]"),
        arguments(one(INT32), one(INTS), false, "[((1, 1),)]"),
        arguments(one(INT32), one(INT32, 3), true, "[([1, 1, 1],)]"),
        arguments(one(INT32, 3), one(INT32), false, "[(1,)]"),
        arguments(one(INT32, 3), one(INT32, 2), false, "[([1, 2],)]"),
        arguments(one(INT32, 2), one(INT32, 3), false, "[([1, 2, 0],)]"),
        arguments(one(INT32, 1), one(INT32, 3), false, "[([1, 1, 1],)]"),
        arguments(one(INT32, 2), one(INT32, 2, 3), false, "[([[1, 2, 0], [1, 2, 0]],)]"),
        arguments(one(INT32, 2, 3), one(INT32, 3), false, "[([1, 2, 3],)]"),
        arguments(one(INT32, 2, 3), one(INT32, 3, 2), false, "[([[1, 2], [4, 5], [0, 0]],)]"),
        arguments(one(INT32, 3), one(one(INT32), 3), false, "[([(1,), (2,), (3,)],)]"),
        arguments(one(INT32, 100), one(FLOAT64, 2), false, "[([1., 2.],)]"),
        arguments(one(INT32, 100), INT8, false, "[1]"));
  }

  @ParameterizedTest
  @MethodSource("casts")
  void aCastAndAnAssignmentPairFieldsByPosition(DType from, DType to, boolean safe, String text) {
    assertThat(counting(from).astype(to).format()).isEqualTo(text);
    NdArray target = Nd.ones(to, 1);
    target.assign(counting(from));
    assertThat(target.format()).isEqualTo(text);
    assertThat(from.canCast(to, Casting.SAFE)).isEqualTo(safe);
  }

  static Stream<Arguments> refusals() {
    return Stream.of(
        arguments(INTS, one(INT32)),
        arguments(one(INT32), INTS),
        arguments(INTS, INT32),
        arguments(INTS, BOOL),
        arguments(one(INTS), one(INT32)),
        arguments(one(INT32, 100), INTS));
  }

  @ParameterizedTest
  @MethodSource("refusals")
  void anotherNumberOfFieldsIsRefused(DType from, DType to) {
    assertThat(from.canCast(to, Casting.UNSAFE)).isFalse();
    assertThatThrownBy(() -> counting(from).astype(to))
        .isInstanceOf(DTypeException.class)
        .hasMessageContaining("by position");
  }

  @Test
  void structsWithTheSameNamesPromote() {
    NdArray ints = counting(INTS);
    NdArray floats = Nd.array(new double[] {0.5}, FLOATS);
    assertThat(Nd.concatenate(ints, floats).format()).isEqualTo("[(1. , 2. ) (0.5, 0.5)]");
    assertThat(Nd.where(new boolean[] {false, true}, ints, floats).format())
        .isEqualTo("[(0.5, 0.5) (1. , 2. )]");
    assertThat(Nd.concatenate(floats, ints).equal(ints).format()).isEqualTo("[False  True]");
    assertThat(ints.notEqual(floats).format()).isEqualTo("[ True]");
  }

  @Test
  void otherNamesOrShapesHaveNoCommonDtype() {
    for (DType other : new DType[] {RENAMED, INT32, one(INT32), pair("a", INT32, "b", INTS)}) {
      assertThatThrownBy(() -> counting(INTS).equal(counting(other)))
          .isInstanceOf(DTypeException.class);
      assertThatThrownBy(() -> Nd.concatenate(counting(INTS), counting(other)))
          .isInstanceOf(DTypeException.class);
    }
  }

  @Test
  void promotionClosesTheGapsOfASelectionAndARollKeepsThem() {
    NdArray second = counting(INTS).fields("b");
    assertThat(Nd.resultType(second).byteSize()).isEqualTo(4);
    assertThat(Nd.concatenate(second, second).dtype().byteSize()).isEqualTo(4);
    assertThat(Nd.roll(second, 1).dtype()).isEqualTo(second.dtype());
  }

  @Test
  void aNumberGoesToTheRealPartOfAComplexField() {
    NdArray records = Nd.ones(pair("z", COMPLEX64, "w", COMPLEX64), 1);
    assertThat(records.format()).isEqualTo("[(1.+0.j, 1.+0.j)]");
    records.assign(new Complex(2, 3));
    assertThat(records.format()).isEqualTo("[(2.+3.j, 2.+3.j)]");
  }

  /** One element, whose int32 scalars count from 1. */
  private static NdArray counting(DType dtype) {
    return Nd.arange(dtype.byteSize() / 4).add(1).astype(INT32).view(dtype);
  }

  private static StructType one(DType dtype, long... shape) {
    return StructType.builder().packed().field("a", dtype, shape).build();
  }

  private static StructType pair(String first, DType ofFirst, String second, DType ofSecond) {
    return StructType.builder().packed().field(first, ofFirst).field(second, ofSecond).build();
  }
}
