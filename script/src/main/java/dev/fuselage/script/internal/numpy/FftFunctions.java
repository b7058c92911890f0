package dev.fuselage.script.internal.numpy;

import dev.fuselage.Axes;
import dev.fuselage.Fft;
import dev.fuselage.FftNorm;
import dev.fuselage.FftOptions;
import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.script.internal.error.ErrorClass;
import dev.fuselage.script.internal.value.Numbers;
import dev.fuselage.script.internal.value.Singleton;
import dev.fuselage.type.DType;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** {@code numpy.fft}, and {@code scipy.fft}, whose transforms name some arguments differently. */
final class FftFunctions {
  private static final String SCIPY_HINTS = "norm=, overwrite_x=, workers=, *, plan!";

  /** The largest primes in SciPy's fast lengths. */
  private static final int REAL_FACTOR = 5;

  private static final int COMPLEX_FACTOR = 11;

  private FftFunctions() {}

  private interface Transform extends BiFunction<NdArray, FftOptions, NdArray> {}

  static @Nullable Object define(String name) {
    if (transformOf(name) instanceof Transform transform) {
      return Args.function(
          name,
          "a, " + extentParameters(name) + ", norm=, out=",
          a -> a.castInto(transform.apply(a.array(), options(name, a, a.array(), norm(a)))));
    }
    return switch (name) {
      case "fftfreq" -> frequencies(name, Fft::fftfreq);
      case "rfftfreq" -> frequencies(name, Fft::rfftfreq);
      case "fftshift" -> shift(name, Fft::fftshift);
      case "ifftshift" -> shift(name, Fft::ifftshift);
      default -> null;
    };
  }

  static @Nullable Object defineSciPy(String name) {
    if (transformOf(name) instanceof Transform transform) {
      return inSciPy(name, transform, false);
    }
    return switch (name) {
      case "hfft2" -> inSciPy(name, (x, options) -> Fft.irfft2(Nd.conj(x), options), true);
      case "hfftn" -> inSciPy(name, (x, options) -> Fft.irfftn(Nd.conj(x), options), true);
      case "ihfft2" -> inSciPy(name, (x, options) -> Nd.conj(Fft.rfft2(x, options)), true);
      case "ihfftn" -> inSciPy(name, (x, options) -> Nd.conj(Fft.rfftn(x, options)), true);
      case "next_fast_len" ->
          Args.function(
              name,
              "target, real=",
              a ->
                  Fft.nextFastLength(
                      a.whole("target"), a.flag("real") ? REAL_FACTOR : COMPLEX_FACTOR));
      default -> define(name);
    };
  }

  private static @Nullable Transform transformOf(String name) {
    return switch (name) {
      case "fft" -> Fft::fft;
      case "ifft" -> Fft::ifft;
      case "rfft" -> Fft::rfft;
      case "irfft" -> Fft::irfft;
      case "hfft" -> Fft::hfft;
      case "ihfft" -> Fft::ihfft;
      case "fft2" -> Fft::fft2;
      case "ifft2" -> Fft::ifft2;
      case "rfft2" -> Fft::rfft2;
      case "irfft2" -> Fft::irfft2;
      case "fftn" -> Fft::fftn;
      case "ifftn" -> Fft::ifftn;
      case "rfftn" -> Fft::rfftn;
      case "irfftn" -> Fft::irfftn;
      default -> null;
    };
  }

  /** An opposite transform is made of one in the other direction, which is scaled the other way. */
  private static Object inSciPy(String name, Transform transform, boolean isOpposite) {
    return Args.function(
        name,
        "x, " + extentParameters(name) + ", " + SCIPY_HINTS,
        a -> {
          NdArray x = a.array("x");
          Axes.of(a.ints("axes")).resolve(x.ndim()); // SciPy takes no axis twice
          FftNorm norm = norm(a);
          if (isOpposite && norm != FftNorm.ORTHO) {
            norm = norm == FftNorm.FORWARD ? FftNorm.BACKWARD : FftNorm.FORWARD;
          }
          return transform.apply(
              x.dtype().equals(DType.FLOAT16) ? x.astype(DType.FLOAT32) : x,
              options(name, a, x, norm));
        });
  }

  private static boolean takesOneAxis(String name) {
    return name.endsWith("fft");
  }

  private static String extentParameters(String name) {
    return takesOneAxis(name) ? "n=, axis=" : "s=, axes=";
  }

  private static FftNorm norm(Args a) {
    return FftNorm.valueOf(
        a.choice("norm", "backward", "ortho", "forward").toUpperCase(Locale.ROOT));
  }

  private static FftOptions options(String name, Args a, NdArray array, FftNorm norm) {
    FftOptions options = FftOptions.DEFAULT.norm(norm);
    if (takesOneAxis(name)) {
      int axis = a.isWritten("axis") ? a.integer("axis") : -1;
      return a.has("n")
          ? options.axes(axis).lengths(a.whole("n"))
          : options.axes(inShape(array, axis));
    }
    int count = a.has("s") ? a.items("s").size() : array.ndim();
    int[] axes = new int[name.endsWith("2") && !a.isWritten("axes") ? 2 : count];
    int first = -axes.length;
    Arrays.setAll(axes, i -> first + i);
    axes = a.has("axes") ? a.ints("axes") : axes;
    if (axes.length == 0 && name.contains("rfft")) {
      throw ErrorClass.INDEX.error(name + "() needs at least one axis");
    }
    return a.has("s")
        ? options.axes(axes).lengths(lengths(name, a.items("s"), array, axes))
        : options.axes(inShape(array, axes));
  }

  /** An entry of None is what a transform along that axis alone would take. */
  private static long[] lengths(String name, List<Object> given, NdArray array, int[] axes) {
    long[] lengths = new long[given.size()];
    for (int i = 0; i < lengths.length; i++) {
      if (given.get(i) != Singleton.NONE) {
        lengths[i] = Numbers.toLong(given.get(i));
      } else if (i == axes.length - 1 && name.startsWith("irfft")) {
        lengths[i] = 2 * (array.shape(axes[i]) - 1);
      } else {
        lengths[i] = -1;
      }
    }
    return lengths;
  }

  /** Where NumPy looks an axis up in the shape, one out of range is an IndexError. */
  private static int[] inShape(NdArray array, int... axes) {
    for (int axis : axes) {
      if (axis < -array.ndim() || axis >= array.ndim()) {
        throw ErrorClass.INDEX.error(
            "axis " + axis + " is out of bounds for array of dimension " + array.ndim());
      }
    }
    return axes;
  }

  private static Object frequencies(String name, BiFunction<Long, Double, NdArray> function) {
    return Args.function(
        name,
        "n, d=, device=",
        a -> {
          if (Numbers.unwrap(a.get("n")) instanceof Double) {
            throw ErrorClass.VALUE.error("n should be an integer");
          }
          double spacing = a.scalar("d", 1);
          if (a.whole("n") == 0 || spacing == 0) {
            throw ErrorClass.ZERO_DIVISION.error(name + "() divides by n * d, which is 0");
          }
          return function.apply(a.whole("n"), spacing);
        });
  }

  private static Object shift(String name, BiFunction<NdArray, int[], NdArray> function) {
    return Args.arrayFunction(
        name,
        "x, axes=",
        a -> {
          NdArray x = a.array("x");
          return function.apply(
              x, a.has("axes") ? inShape(x, a.ints("axes")) : Axes.all().resolve(x.ndim()));
        });
  }
}
