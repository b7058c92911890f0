package dev.fuselage.script.internal.numpy;

import dev.fuselage.Axes;
import dev.fuselage.ConvolveMethod;
import dev.fuselage.ConvolveMode;
import dev.fuselage.Index;
import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.PadMode;
import dev.fuselage.Signal;
import dev.fuselage.script.internal.error.ErrorClass;
import dev.fuselage.type.DType;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** {@code scipy.signal}. */
final class SignalFunctions {
  private static final String OPERANDS = "in1, in2, mode=, ";

  private SignalFunctions() {}

  static @Nullable Object define(String name) {
    return switch (name) {
      case "convolve" ->
          Args.function(
              name,
              OPERANDS + "method=",
              a -> Signal.convolve(a.array("in1"), a.array("in2"), mode(a), method(a)));
      case "correlate" ->
          Args.function(
              name,
              OPERANDS + "method=",
              a -> Signal.correlate(a.array("in1"), a.array("in2"), mode(a), method(a)));
      case "fftconvolve", "oaconvolve" ->
          Args.function(name, OPERANDS + "axes=", SignalFunctions::byTransforms);
      case "convolve2d" ->
          Args.function(
              name,
              OPERANDS + "boundary=, fillvalue=",
              a -> ofImages(a, a.array("in1"), a.array("in2")));
      case "correlate2d" ->
          Args.function(name, OPERANDS + "boundary=, fillvalue=", SignalFunctions::correlate2d);
      case "lfilter" -> Args.function(name, "b, a, x, axis=, zi=", SignalFunctions::lfilter);
      case "lfilter_zi" ->
          Args.function(name, "b, a", a -> Signal.lfilterZi(a.array("b"), a.array("a")));
      case "sosfilt" -> Args.function(name, "sos, x, axis=, zi=", SignalFunctions::sosfilt);
      case "filtfilt" ->
          Args.function(
              name,
              "b, a, x, axis=, padtype=, padlen=, method=, irlen=",
              SignalFunctions::filtfilt);
      default -> null;
    };
  }

  private static ConvolveMode mode(Args a) {
    return ConvolveMode.valueOf(a.choice("mode", "full", "same", "valid").toUpperCase(Locale.ROOT));
  }

  private static ConvolveMethod method(Args a) {
    return ConvolveMethod.valueOf(
        a.choice("method", "auto", "direct", "fft").toUpperCase(Locale.ROOT));
  }

  private static NdArray byTransforms(Args a) {
    NdArray first = inexact(a.array("in1"));
    NdArray second = inexact(a.array("in2"));
    if (first.ndim() != second.ndim()) {
      return Signal.convolve(first, second);
    }
    if (first.size() == 0 || second.size() == 0) {
      return Nd.zeros(0);
    }
    if (a.has("axes") && a.ints("axes").length == 0) {
      throw ErrorClass.VALUE.error(a.function() + "() needs at least one axis in axes");
    }
    // An axis of extent 1 is broadcast, and has no say in which operand is the larger.
    int[] axes =
        IntStream.of((a.has("axes") ? Axes.of(a.ints("axes")) : Axes.all()).resolve(first.ndim()))
            .filter(axis -> first.shape(axis) > 1 && second.shape(axis) > 1)
            .toArray();
    return Signal.convolve(first, second, mode(a), ConvolveMethod.FFT, Axes.of(axes));
  }

  private static NdArray inexact(NdArray array) {
    DType given = array.dtype();
    DType dtype =
        given.promote(given.isFloat() || given.isComplex() ? DType.FLOAT32 : DType.FLOAT64);
    return dtype == given ? array : array.astype(dtype);
  }

  /** Unlike {@code correlate}, it takes the middle from the far end. */
  private static NdArray correlate2d(Args a) {
    NdArray weights = a.array("in2");
    NdArray conjugated = weights.dtype().isComplex() ? weights.conj() : weights;
    return Nd.flip(ofImages(a, Nd.flip(a.array("in1")), conjugated)).copy();
  }

  private static NdArray ofImages(Args a, NdArray image, NdArray weights) {
    if (image.ndim() != 2 || weights.ndim() != 2) {
      throw ErrorClass.VALUE.error(a.function() + "() takes two arrays of 2 axes");
    }
    ConvolveMode mode = mode(a);
    String boundary = a.choice("boundary", "fill", "pad", "wrap", "circular", "symm", "symmetric");
    boolean fills = boundary.equals("fill") || boundary.equals("pad");
    if (mode == ConvolveMode.VALID || (fills && !a.flag("fillvalue"))) {
      return Signal.convolve(image, weights, mode);
    }
    long[][] widths = new long[2][];
    for (int axis = 0; axis < widths.length; axis++) {
      long spare = weights.shape(axis) - 1;
      widths[axis] =
          mode == ConvolveMode.FULL
              ? new long[] {spare, spare}
              : new long[] {spare - spare / 2, spare / 2};
    }
    DType dtype = image.dtype().promote(weights.dtype());
    NdArray padded =
        fills
            ? Nd.pad(image.astype(dtype), widths, fillValue(a, dtype))
            : Nd.pad(image, widths, boundary.startsWith("symm") ? PadMode.SYMMETRIC : PadMode.WRAP);
    return Signal.convolve(padded, weights, ConvolveMode.VALID);
  }

  private static NdArray fillValue(Args a, DType dtype) {
    NdArray value = a.array("fillvalue");
    if (value.size() != 1 || (value.dtype().isComplex() && !dtype.isComplex())) {
      throw ErrorClass.VALUE.error("fillvalue must be one number that " + dtype + " can hold");
    }
    return value.reshape().astype(dtype);
  }

  private static Object lfilter(Args a) {
    int axis = a.integer("axis", -1);
    return a.has("zi")
        ? pair(Signal.lfilter(a.array("b"), a.array("a"), a.array("x"), axis, a.array("zi")))
        : Signal.lfilter(a.array("b"), a.array("a"), a.array("x"), axis);
  }

  private static Object sosfilt(Args a) {
    int axis = a.integer("axis", -1);
    NdArray given = a.array("sos");
    NdArray sections = given.ndim() == 1 ? Nd.expandDims(given, 0) : given;
    return a.has("zi")
        ? pair(Signal.sosfilt(sections, a.array("x"), axis, a.array("zi")))
        : Signal.sosfilt(sections, a.array("x"), axis);
  }

  private static NdArray filtfilt(Args a) {
    a.choice("method", "pad", "gust!");
    String reflection = a.choice("padtype", "odd", "even", "constant");
    NdArray forward = a.array("b");
    NdArray feedback = a.array("a");
    NdArray x = a.array("x");
    int axis = Axes.resolve(a.integer("axis", -1), x.ndim());
    long padding =
        a.has("padlen") ? a.whole("padlen") : 3 * Math.max(forward.size(), feedback.size());
    if (a.isWritten("padtype") && !a.has("padtype")) {
      return Signal.filtfilt(forward, feedback, x, axis, 0);
    }
    long length = x.shape(axis);
    // Signal also words the refusal of padding that does not fit.
    if (reflection.equals("odd") || padding < 0 || padding >= length) {
      return Signal.filtfilt(forward, feedback, x, axis, padding);
    }
    long[][] widths = new long[x.ndim()][2];
    widths[axis] = new long[] {padding, padding};
    NdArray padded = Nd.pad(x, widths, reflection.equals("even") ? PadMode.REFLECT : PadMode.EDGE);
    Index[] middle = new Index[axis + 1];
    Arrays.fill(middle, Index.all());
    middle[axis] = Index.range(padding, padding + length);
    return Signal.filtfilt(forward, feedback, padded, axis, 0).slice(middle).copy();
  }

  private static List<NdArray> pair(Signal.Filtered filtered) {
    return List.of(filtered.output(), filtered.state());
  }
}
