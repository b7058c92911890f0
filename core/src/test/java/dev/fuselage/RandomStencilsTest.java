package dev.fuselage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.fuselage.RandomStencils.Stencil;
import dev.fuselage.function.IndexAction1;
import dev.fuselage.function.IndexAction2;
import dev.fuselage.function.IndexAction3;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * {@link Parallel#forEach} does what a plain loop over the same body does. The properties {@code
 * stencils.seed} and {@code stencils.count} choose other cases.
 */
@Tag("property")
class RandomStencilsTest {
  private static final long SEED = Long.getLong("stencils.seed", 1);
  private static final int COUNT = Integer.getInteger("stencils.count", 60);

  @Test
  void aStencilAgreesWithAPlainLoop(@TempDir Path folder) throws Exception {
    List<Stencil> stencils =
        LongStream.range(0, COUNT).mapToObj(i -> RandomStencils.draw(SEED << 32 | i)).toList();
    CompiledSource.compile(folder, "Stencils", sourceOf(stencils));
    try (var loader =
        new URLClassLoader(new URL[] {folder.toUri().toURL()}, getClass().getClassLoader())) {
      for (int i = 0; i < COUNT; i++) {
        Method bind =
            loader
                .loadClass("Stencils")
                .getMethod("bind" + i, NdArray.class, NdArray.class, NdArray.class);
        Device device =
            Device.current().name().equals("cpu")
                ? Device.cpu()
                    .withThreads(1 + i % 3)
                    .withSimd(i % 4 == 0 ? Device.Simd.ALWAYS : Device.Simd.NEVER)
                : Device.current();
        check(stencils.get(i), bind, device);
      }
    }
  }

  private static void check(Stencil stencil, Method bind, Device device)
      throws ReflectiveOperationException {
    NdArray a = stencil.a().create();
    NdArray b = stencil.b().create();
    NdArray expected = stencil.out().create();
    NdArray actual = stencil.out().create();
    Object plain = bind.invoke(null, a, b, expected);
    Object compiled = bind.invoke(null, a, b, actual);

    // A loop that comes often is cut up further, so small ones are repeated.
    long size = stencil.shape().stream().reduce(1L, Math::multiplyExact);
    for (int call = 0; call < (size < 2000 ? 10 : 1); call++) {
      compare(stencil, plain, compiled, expected, actual, device);
    }
  }

  private static void compare(
      Stencil stencil,
      Object plain,
      Object compiled,
      NdArray expected,
      NdArray actual,
      Device device) {
    Throwable wanted = catchThrowable(() -> loop(stencil.shape(), plain));
    Throwable thrown = catchThrowable(() -> device.run(() -> forEach(stencil.shape(), compiled)));

    if (wanted == null) {
      assertThat(thrown).as("%s", stencil).isNull();
      assertThat(actual.toDoubleArray()).as("%s", stencil).isEqualTo(expected.toDoubleArray());
    } else {
      assertThat(wanted).as("%s", stencil).isInstanceOf(IndexOutOfBoundsException.class);
      assertThat(thrown).as("%s", stencil).isInstanceOf(IndexOutOfBoundsException.class);
    }
  }

  private static void loop(List<Long> shape, Object body) {
    for (long i = 0; i < shape.get(0); i++) {
      for (long j = 0; j < (shape.size() > 1 ? shape.get(1) : 1); j++) {
        for (long k = 0; k < (shape.size() > 2 ? shape.get(2) : 1); k++) {
          switch (body) {
            case IndexAction1 line -> line.accept(i);
            case IndexAction2 matrix -> matrix.accept(i, j);
            default -> ((IndexAction3) body).accept(i, j, k);
          }
        }
      }
    }
  }

  private static void forEach(List<Long> shape, Object body) {
    switch (body) {
      case IndexAction1 line -> Parallel.forEach(shape.get(0), line);
      case IndexAction2 matrix -> Parallel.forEach(shape.get(0), shape.get(1), matrix);
      default -> Parallel.forEach(shape.get(0), shape.get(1), shape.get(2), (IndexAction3) body);
    }
  }

  private static String sourceOf(List<Stencil> stencils) {
    StringBuilder source =
        new StringBuilder(
            "import dev.fuselage.NdArray; import dev.fuselage.function.*; public class Stencils"
                + " {\n");
    for (int i = 0; i < stencils.size(); i++) {
      source.append(
          "public static Object bind%d(NdArray a, NdArray b, NdArray out) { return %s; }\n"
              .formatted(i, stencils.get(i).lambda()));
    }
    return source.append("}").toString();
  }
}
