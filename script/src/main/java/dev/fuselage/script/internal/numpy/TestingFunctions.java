package dev.fuselage.script.internal.numpy;

import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.script.internal.error.ErrorClass;
import dev.fuselage.script.internal.error.PythonError;
import dev.fuselage.script.internal.value.Dict;
import dev.fuselage.script.internal.value.Numbers;
import dev.fuselage.script.internal.value.Operator;
import dev.fuselage.script.internal.value.Operators;
import dev.fuselage.script.internal.value.Sequence;
import dev.fuselage.script.internal.value.Tuple;
import dev.fuselage.script.internal.value.Values;
import dev.fuselage.type.StructType;
import java.util.Arrays;
import java.util.Map;
import java.util.function.BinaryOperator;
import org.jspecify.annotations.Nullable;

/** {@code numpy.testing}. A failure is one line, which names the first element that differs. */
final class TestingFunctions {
  private static final String REPORT = "err_msg=, verbose=";
  private static final String STRICT = REPORT + ", *, strict=";

  private TestingFunctions() {}

  static @Nullable Object define(String name) {
    return switch (name) {
      case "assert_allclose" ->
          Args.procedure(
              name,
              "actual, desired, rtol=, atol=, equal_nan=, " + STRICT,
              TestingFunctions::close);
      case "assert_array_equal" ->
          Args.procedure(
              name,
              "actual, desired, " + STRICT,
              a -> compare(a, a.array("actual"), a.array("desired"), "equal", NdArray::equal));
      case "assert_equal" ->
          Args.procedure(
              name, "actual, desired, " + STRICT, a -> equal(a, a.get("actual"), a.get("desired")));
      case "assert_array_less" ->
          Args.procedure(
              name,
              "x, y, " + STRICT,
              a -> compare(a, a.array("x"), a.array("y"), "strictly ordered", NdArray::less));
      case "assert_almost_equal", "assert_array_almost_equal" ->
          Args.procedure(
              name,
              "actual, desired, decimal=, " + REPORT,
              a -> almostEqual(a, a.integer("decimal", name.contains("array") ? 6 : 7)));
      case "assert_approx_equal" ->
          Args.procedure(
              name, "actual, desired, significant=, " + REPORT, TestingFunctions::sameDigits);
      case "assert_array_almost_equal_nulp" ->
          Args.procedure(name, "x, y, nulp=", TestingFunctions::withinSpacings);
      case "assert_" ->
          Args.procedure(
              name,
              "val, msg=",
              a -> {
                if (!a.flag("val")) {
                  throw ErrorClass.ASSERTION.error(Values.str(a.get("msg", "")));
                }
              });
      case "assert_raises" ->
          Args.function(name, "exception_class, callable=, *args, **kwargs", ExpectedError::check);
      default -> null;
    };
  }

  private static void close(Args a) {
    double relative = a.scalar("rtol", 1e-7);
    double absolute = a.scalar("atol", 0);
    compare(
        a,
        a.array("actual"),
        a.array("desired"),
        "equal to rtol=" + Values.repr(relative) + ", atol=" + Values.repr(absolute),
        (x, y) -> Nd.isclose(x, y, relative, absolute, false));
  }

  private static void almostEqual(Args a, int decimals) {
    compare(
        a,
        a.array("actual"),
        a.array("desired"),
        "equal to " + decimals + " decimals",
        (x, y) -> Nd.logicalOr(x.equal(y), distance(x, y).less(1.5 * Math.pow(10, -decimals))));
  }

  private static void sameDigits(Args a) {
    double actual = a.real("actual");
    double desired = a.real("desired");
    int digits = a.integer("significant", 7);
    double scale = Math.pow(10, Math.floor(Math.log10((Math.abs(actual) + Math.abs(desired)) / 2)));
    boolean agree =
        actual == desired || Math.abs(actual / scale - desired / scale) < Math.pow(10, 1 - digits);
    compare(
        a,
        Nd.asarray(actual),
        Nd.asarray(desired),
        "equal to " + digits + " significant digits",
        (_, _) -> Nd.asarray(agree));
  }

  private static void withinSpacings(Args a) {
    double spacings = a.real("nulp", 1);
    NdArray x = a.array("x");
    NdArray y = a.array("y");
    NdArray allowed = Nd.maximum(x.abs(), y.abs()).spacing().mul(spacings);
    require(a, x, y, "within " + Values.repr(spacings) + " ULP", x.sub(y).abs().lessEqual(allowed));
  }

  /** Integers are subtracted as floats, which do not wrap around. */
  private static NdArray distance(NdArray x, NdArray y) {
    return x.sub(y.astype(Nd.resultType(y, 1.0))).abs();
  }

  private static void equal(Args a, Object actual, Object desired) {
    if (actual instanceof Dict x && desired instanceof Dict y && x.length() == y.length()) {
      for (Map.Entry<Object, Object> entry : y.entries()) {
        if (!x.contains(entry.getKey())) {
          throw failure(a, "the key " + Values.repr(entry.getKey()) + " is missing");
        }
        equal(a, x.item(entry.getKey()), entry.getValue());
      }
    } else if (actual instanceof Sequence x && desired instanceof Sequence y) {
      if (x.length() != y.length()) {
        throw failure(a, "the lengths are " + x.length() + " and " + y.length());
      }
      for (int i = 0; i < x.length(); i++) {
        equal(a, x.items().get(i), y.items().get(i));
      }
    } else if (isArray(actual) || isArray(desired)) {
      compare(a, Conversions.array(actual), Conversions.array(desired), "equal", NdArray::equal);
    } else if (!isSame(Numbers.unwrap(actual), Numbers.unwrap(desired))) {
      throw failure(a, "not equal: " + Values.repr(actual) + " and " + Values.repr(desired));
    }
  }

  private static boolean isArray(Object value) {
    return value instanceof ArrayValue array && !array.isScalar();
  }

  /** Among single values a NaN is the same as another, and the zeros differ. */
  private static boolean isSame(Object first, Object second) {
    return Operators.equal(first, second)
        ? isNegativeZero(first) == isNegativeZero(second)
        : isNan(first) && isNan(second);
  }

  private static boolean isNegativeZero(Object value) {
    return value.equals(-0.0);
  }

  private static boolean isNan(Object value) {
    return Numbers.isNumber(value) && !Operators.holds(Operator.EQUAL, value, value);
  }

  /** Shapes must be equal, unless one has no axes. NaNs in the same places agree. */
  private static void compare(
      Args a, NdArray x, NdArray y, String relation, BinaryOperator<NdArray> holds) {
    boolean broadcasts = !a.flag("strict") && (x.ndim() == 0 || y.ndim() == 0);
    if (!broadcasts && !Arrays.equals(x.shape(), y.shape())) {
      throw failure(
          a,
          "the shapes are "
              + Tuple.ofInts(x.shape()).repr()
              + " and "
              + Tuple.ofInts(y.shape()).repr());
    }
    if (a.flag("strict") && !x.dtype().equals(y.dtype())) {
      throw failure(a, "the dtypes are " + x.dtype() + " and " + y.dtype());
    }
    NdArray agree = holds.apply(x, y);
    if (a.flag("equal_nan", true) && !(x.dtype() instanceof StructType)) {
      agree = Nd.logicalOr(agree, Nd.logicalAnd(x.isnan(), y.isnan()));
    }
    require(a, x, y, relation, agree);
  }

  private static void require(Args a, NdArray x, NdArray y, String relation, NdArray agree) {
    long wrong = agree.size() - agree.sum().toLong();
    if (wrong == 0) {
      return;
    }
    long[] shape = agree.shape();
    Tuple first = IndexTricks.index(agree.ravel().argmin().toLong(), shape);
    String values =
        Values.str(Indexing.get(x.broadcastTo(shape), first))
            + " and "
            + Values.str(Indexing.get(y.broadcastTo(shape), first));
    throw failure(
        a,
        shape.length == 0
            ? "not " + relation + ": " + values
            : "not %s in %d of %d elements, first at %s: %s"
                .formatted(relation, wrong, agree.size(), first.repr(), values));
  }

  private static PythonError failure(Args a, String complaint) {
    String context = Values.str(a.get("err_msg", ""));
    return ErrorClass.ASSERTION.error(context.isEmpty() ? complaint : context + ": " + complaint);
  }
}
