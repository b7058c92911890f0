package dev.fuselage.type;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fuselage.error.DTypeException;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.StructLayout;
import java.util.List;
import org.junit.jupiter.api.Test;

class StructTypeTest {
  record Particle(byte kind, double mass, float charge) {}

  enum Phase {
    SOLID,
    LIQUID
  }

  @VectorLayout
  record Float3(float x, float y, float z) {}

  @SuppressWarnings("ArrayRecordComponent")
  record Body(
      Phase phase,
      Float3 position,
      @Length(2) Particle[] parts,
      @StoredAs("complex64") Complex spin) {}

  record Chain(int value, Chain next) {}

  record Label(StringBuilder text) {}

  @SuppressWarnings("ArrayRecordComponent")
  record Unsized(int[] values) {}

  record Narrow(@StoredAs("uint32") short value) {}

  private static final StructType PARTICLE = StructType.of(Particle.class);

  private static List<Long> offsets(StructType type) {
    return type.fields().stream().map(StructType.Field::offset).toList();
  }

  @Test
  void laysOutARecordAsC() {
    assertThat(offsets(PARTICLE)).containsExactly(0L, 8L, 16L);
    assertThat(PARTICLE.byteSize()).isEqualTo(24);
    assertThat(PARTICLE.alignment()).isEqualTo(8);
    assertThat(PARTICLE.name()).isEqualTo("Particle");
  }

  @Test
  void nestsStructsArraysVectorsAndEnums() {
    StructType body = StructType.of(Body.class);
    assertThat(offsets(body)).containsExactly(0L, 16L, 32L, 80L);
    assertThat(body.byteSize()).isEqualTo(96);
    assertThat(body.offset("parts", "charge")).isEqualTo(48);
    assertThat(body.enumType("phase")).contains(Phase.class);
    assertThat(body.field("position").dtype()).isEqualTo(StructType.vector(DType.FLOAT32, 3));
    assertThat(body.field("spin").dtype()).isEqualTo(DType.COMPLEX64);
  }

  @Test
  void packsAndAlignsAtEveryDepth() {
    StructType packed = StructType.of(Body.class).packed();
    assertThat(offsets(packed)).containsExactly(0L, 4L, 20L, 46L);
    assertThat(packed.alignment()).isEqualTo(1);
    assertThat(packed.aligned()).isEqualTo(StructType.of(Body.class));
  }

  @Test
  void takesExplicitOffsetsAndSize() {
    StructType odd =
        StructType.builder()
            .fieldAt(9, "b", DType.INT32)
            .fieldAt(1, "a", DType.FLOAT64)
            .byteSize(15)
            .build();
    assertThat(odd.alignment()).isEqualTo(1);
    assertThat(odd.layout().byteOffset(MemoryLayout.PathElement.groupElement("b"))).isEqualTo(9);
    assertThatIllegalArgumentException()
        .isThrownBy(odd::descr)
        .withMessageContaining("order of their offsets");
  }

  @Test
  void speaksNumPysNotations() {
    assertThat(PARTICLE.descr().toString())
        .isEqualTo("[[kind, |i1], [, |V7], [mass, <f8], [charge, <f4], [, |V4]]");
    assertThat(PARTICLE.packed())
        .hasToString("[('kind', 'i1'), ('mass', '<f8'), ('charge', '<f4')]");
    assertThat(PARTICLE)
        .hasToString(
            "{'names': ['kind', 'mass', 'charge'], 'formats': ['i1', '<f8', '<f4'], 'offsets': [0, 8, 16], 'itemsize': 24, 'aligned': True}");
    assertThat(
            StructType.fromDescr(
                List.of(List.of("", "<i2", 3), List.of(List.of("Title", "b"), "?"))))
        .hasToString("[('f0', '<i2', (3,)), ('b', '?')]");
  }

  @Test
  void randomStructsSurviveADescrAndALayout() {
    RandomTypes types = new RandomTypes(1);
    for (int i = 0; i < 300; i++) {
      StructType type = types.struct();
      assertThat(StructType.fromDescr(type.descr())).isEqualTo(type);
      StructLayout layout = type.layout();
      assertThat(layout.byteSize()).isEqualTo(type.byteSize());
      assertThat(layout.byteAlignment()).isEqualTo(type.alignment());
      StructType back = StructType.of(layout);
      assertThat(offsets(back)).isEqualTo(offsets(type));
      assertThat(back.byteSize()).isEqualTo(type.byteSize());
    }
    assertThat(StructType.of(StructType.of(Body.class).layout()))
        .isEqualTo(StructType.of(Body.class));
  }

  @Test
  void promotesAndCastsFieldByField() {
    StructType ints =
        StructType.builder().field("a", DType.INT32).field("b", DType.UINT8).packed().build();
    StructType floats =
        StructType.builder().field("a", DType.FLOAT32).field("b", DType.INT8).packed().build();
    assertThat(ints.promote(floats)).hasToString("[('a', '<f8'), ('b', '<i2')]");
    assertThat(ints.canCast(ints.promote(floats), Casting.SAFE)).isTrue();
    assertThat(floats.canCast(ints, Casting.SAME_KIND)).isFalse();
    assertThat(ints.canCast(PARTICLE, Casting.UNSAFE)).isFalse();
    assertThatThrownBy(() -> ints.promote(PARTICLE)).isInstanceOf(DTypeException.class);
    assertThatThrownBy(() -> DType.INT8.promote(ints)).isInstanceOf(DTypeException.class);
  }

  @Test
  void promotesComplexNumbersAsNumPyDoes() {
    assertThat(DType.COMPLEX64.promote(DType.INT16)).isEqualTo(DType.COMPLEX64);
    assertThat(DType.COMPLEX64.promote(DType.FLOAT16)).isEqualTo(DType.COMPLEX64);
    assertThat(DType.COMPLEX64.promote(DType.INT32)).isEqualTo(DType.COMPLEX128);
    assertThat(DType.UINT64.promote(DType.COMPLEX64)).isEqualTo(DType.COMPLEX128);
    assertThat(DType.FLOAT64.promote(DType.COMPLEX64)).isEqualTo(DType.COMPLEX128);
    assertThat(DType.COMPLEX64.canCast(DType.FLOAT64, Casting.SAME_KIND)).isFalse();
  }

  @Test
  void saysWhyARecordHasNoStruct() {
    assertThatThrownBy(() -> StructType.of(Chain.class)).hasMessageContaining("contains itself");
    assertThatThrownBy(() -> StructType.of(Label.class))
        .hasMessageContaining("StringBuilder text of record Label");
    assertThatThrownBy(() -> StructType.of(Unsized.class)).hasMessageContaining("@Length");
    assertThatThrownBy(() -> StructType.of(Narrow.class))
        .hasMessageContaining("cannot hold the values of uint32");
  }

  @Test
  void refusesImpossibleStructs() {
    assertThatThrownBy(() -> StructType.builder().build()).hasMessageContaining("from 1 to");
    assertThatThrownBy(
            () -> StructType.builder().field("a", DType.INT8).field("a", DType.INT8).build())
        .hasMessageContaining("more than once");
    assertThatThrownBy(
            () -> StructType.builder().field("a", DType.INT32).fieldAt(3, "b", DType.INT8).build())
        .hasMessageContaining("overlaps 'a'");
    assertThatThrownBy(() -> StructType.builder().field("a", DType.INT32).byteSize(3).build())
        .hasMessageContaining("outside a struct of 3 bytes");
    assertThatThrownBy(() -> StructType.builder().field("a", DType.INT32, 1L << 40, 1L << 40))
        .hasMessageContaining("at most");
    assertThatThrownBy(() -> StructType.vector(DType.INT8, 5)).hasMessageContaining("not 5");
    assertThatThrownBy(() -> StructType.fromDescr(List.of(List.of("a", ">f4"))))
        .hasMessageContaining("field 'a'");
  }
}
