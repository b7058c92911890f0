package dev.fuselage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fuselage.io.Npy;
import dev.fuselage.type.Complex;
import dev.fuselage.type.DType;
import dev.fuselage.type.Length;
import dev.fuselage.type.StructType;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RecordArraysTest {
  enum Kind {
    ION,
    ELECTRON
  }

  record Particle(Kind kind, double mass, @Length(2) float[] velocity) {}

  private final Vec<Particle> particles =
      Vec.tabulate(
          5000,
          i -> new Particle(i % 2 == 0 ? Kind.ION : Kind.ELECTRON, 5000 - i, new float[] {i, -1}));

  @Test
  void lambdasTakeAndReturnRecordsWithEnumsAndArrays() {
    Particle lightest = particles.filter(p -> p.kind() == Kind.ION).sortBy(Particle::mass).get(0);
    assertThat(lightest)
        .usingRecursiveComparison()
        .isEqualTo(new Particle(Kind.ION, 2, new float[] {4998, -1}));
    assertThat(particles.map(p -> p.velocity()[1] * p.mass()).explain().fallbacks()).isEmpty();
  }

  @Test
  void aFieldIsAViewAndFilesKeepThePadding(@TempDir Path folder) throws IOException {
    NdArray array = particles.toNdArray();
    array.field("velocity").slice(":, 1").assign(array.field("mass"));
    Npy.save(folder.resolve("p.npy"), Nd.concatenate(array.slice("::-1"), array));
    NdArray loaded = Npy.load(folder.resolve("p.npy"));
    assertThat(loaded.dtype()).isEqualTo(StructType.of(Particle.class));
    assertThat(loaded.asVec(Particle.class).get(0).velocity()).containsExactly(4999, 1);
  }

  @Test
  void complexNumbersAreWeakAndMultiplyAsMatrices() {
    NdArray z = Nd.arange(900).reshape(30, 30).astype(DType.FLOAT32).mul(new Complex(1, 1));
    assertThat(z.dtype()).isEqualTo(DType.COMPLEX64);
    assertThat(Nd.allclose(z.matmul(z), z.real().matmul(z.real()).mul(new Complex(0, 2)))).isTrue();
    assertThat(Nd.allclose(z.add(1).log().exp().pow(0.5).square(), z.add(1))).isTrue();
  }
}
