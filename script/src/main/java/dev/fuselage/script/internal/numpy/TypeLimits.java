package dev.fuselage.script.internal.numpy;

import dev.fuselage.Nd;
import dev.fuselage.script.internal.error.ErrorClass;
import dev.fuselage.script.internal.value.Numbers;
import dev.fuselage.script.internal.value.PyObject;
import dev.fuselage.script.internal.value.Values;
import dev.fuselage.type.DType;
import java.math.BigInteger;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** What {@code np.iinfo} and {@code np.finfo} give. */
record TypeLimits(DType dtype) implements PyObject {
  static TypeLimits ofInteger(DType dtype) {
    if (!dtype.isInteger()) {
      throw ErrorClass.VALUE.error("iinfo takes an integer dtype, not " + dtype);
    }
    return new TypeLimits(dtype);
  }

  static TypeLimits ofFloat(DType dtype) {
    if (!dtype.isFloat() && !dtype.isComplex()) {
      throw ErrorClass.VALUE.error("finfo takes a float dtype, not " + dtype);
    }
    return new TypeLimits(dtype.realType());
  }

  @Override
  public String typeName() {
    return dtype.isInteger() ? "iinfo" : "finfo";
  }

  @Override
  public String repr() {
    StringJoiner text = new StringJoiner(", ", typeName() + "(", ")");
    for (String name : List.of("resolution", "min", "max", "dtype")) {
      if (attribute(name) instanceof Object value) {
        text.add(name + "=" + Values.str(value));
      }
    }
    return text.toString();
  }

  @Override
  public @Nullable Object attribute(String name) {
    return switch (name) {
      case "bits" -> bits();
      case "dtype" -> new DTypeValue(dtype);
      default -> dtype.isInteger() ? ofIntegers(name) : ofFloats(name);
    };
  }

  private long bits() {
    return Byte.SIZE * dtype.byteSize();
  }

  private @Nullable Object ofIntegers(String name) {
    boolean isSigned = dtype.kind() == DType.Kind.SIGNED;
    BigInteger beyond = BigInteger.ONE.shiftLeft((int) bits() - (isSigned ? 1 : 0));
    return switch (name) {
      case "min" -> isSigned ? Numbers.normalize(beyond.negate()) : 0L;
      case "max" -> Numbers.normalize(beyond.subtract(BigInteger.ONE));
      case "kind" -> String.valueOf(dtype.kind().code());
      default -> null;
    };
  }

  private @Nullable Object ofFloats(String name) {
    int fraction = dtype == DType.FLOAT64 ? 52 : dtype == DType.FLOAT32 ? 23 : 10;
    long exponentBits = bits() - 1 - fraction;
    int bias = (1 << (exponentBits - 1)) - 1;
    long digits = (long) (fraction * Math.log10(2));
    double largest = Math.scalb(2 - Math.scalb(1.0, -fraction), bias);
    return switch (name) {
      case "eps" -> powerOfTwo(-fraction);
      case "epsneg" -> powerOfTwo(-fraction - 1);
      case "tiny", "smallest_normal" -> powerOfTwo(1 - bias);
      case "smallest_subnormal" -> powerOfTwo(1 - bias - fraction);
      case "max" -> scalar(largest);
      case "min" -> scalar(-largest);
      case "resolution" -> scalar(1 / Math.pow(10, (double) digits));
      case "precision" -> digits;
      case "nmant" -> (long) fraction;
      case "nexp", "iexp" -> exponentBits;
      case "machep" -> (long) -fraction;
      case "negep" -> -fraction - 1L;
      case "maxexp" -> bias + 1L;
      case "minexp" -> 1L - bias;
      default -> null;
    };
  }

  private ArrayValue powerOfTwo(int exponent) {
    return scalar(Math.scalb(1.0, exponent));
  }

  private ArrayValue scalar(double value) {
    return ArrayValue.result(Nd.scalar(dtype, value));
  }
}
