package dev.fuselage.type;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class CDeclarationsTest {
  enum Shade {
    DARK,
    LIGHT
  }

  record Point(float x, float y) {}

  record Line(Point from, Point to, Shade shade) {}

  private final CDeclarations openCl = CDeclarations.of(CDialect.OPENCL);

  @Test
  void declaresEachTypeOnceAfterWhatItNeeds() {
    String source = openCl.add(StructType.of(Line.class), StructType.of(Point.class)).source();
    assertThat(source)
        .containsSubsequence("} Point;", "Shade_DARK", "Shade_LIGHT", "} Line;")
        .containsOnlyOnce("} Point;")
        .doesNotContain("pragma");
  }

  @Test
  void namesNumbersAndVectors() {
    assertThat(
            Stream.of(CDialect.values())
                .map(dialect -> CDeclarations.of(dialect).name(DType.UINT64)))
        .containsExactly("uint64_t", "ulong", "unsigned long long");
    assertThat(openCl.name(StructType.vector(DType.FLOAT32, 3))).isEqualTo("float3");
    assertThat(CDeclarations.of(CDialect.CUDA).name(StructType.vector(DType.FLOAT32, 3)))
        .isEqualTo("float32x3");
    assertThat(openCl.add(DType.COMPLEX128).source())
        .containsSubsequence("cl_khr_fp64", "fuselage_complex128");
  }

  @Test
  void keepsDifferentStructsOfOneNameApart() {
    StructType line = StructType.of(Line.class);
    assertThat(openCl.name(line)).isEqualTo("Line");
    assertThat(openCl.name(line.packed())).isEqualTo("Line_2");
    assertThat(openCl.name(line.packed())).isEqualTo("Line_2");
  }

  @Test
  void mapsFieldNamesToDistinctIdentifiers() {
    List<String> names =
        List.of("int", "int_", "a b", "a_b", "a-b", "2nd", "größe", "__x", "M_PI", "x*/;");
    StructBuilder builder = StructType.builder();
    names.forEach(name -> builder.field(name, DType.INT8));
    StructType type = builder.build();
    assertThat(names.stream().map(name -> CDeclarations.memberName(type, name)))
        .containsExactly(
            "int_2",
            "int_",
            "a_b_2",
            "a_b",
            "a_b_3",
            "f_2nd",
            "gru00f6u00dfe",
            "f__x",
            "M_PI_",
            "x___");
  }

  @Test
  void usesRegisteredNames() {
    openCl.register("real", DType.FLOAT32).register("vertex", StructType.of(Point.class));
    assertThat(
            openCl.substitute(
                "${T} f(${P} p);", Map.of("T", DType.FLOAT32, "P", StructType.of(Point.class))))
        .isEqualTo("real f(vertex p);");
    assertThat(openCl.add(StructType.of(Line.class)).source())
        .contains("typedef float real;", "struct vertex from;")
        .doesNotContain("Point");
  }

  @Test
  void leavesAnExistingTypeToItsHeader() {
    openCl.registerExisting("point_t", StructType.of(Point.class)).add(StructType.of(Line.class));
    assertThat(openCl.source()).contains("  point_t from;").doesNotContain("float x");
  }

  @Test
  void refusesBadNamesAndUnknownKeys() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> openCl.register("int; evil()", DType.INT8))
        .withMessageContaining("cannot name a type");
    openCl.register("small", DType.INT8);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> openCl.register("small", DType.INT16))
        .withMessageContaining("is taken");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> openCl.substitute("\n${U}", Map.of("T", DType.INT8)))
        .withMessage("line 2 uses ${U}, but the types given are [T]");
  }
}
