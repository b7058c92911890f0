package dev.fuselage.script;

import java.util.List;
import java.util.Random;

/**
 * Writes a random function, {@code kernel}, of loops over scalars and elements. Most of its steps
 * are ordinary, and a few overflow, fail, change a variable's type or cannot be compiled.
 */
final class RandomLoop {
  /** The variables that hold what it did, if it was written with global ones. */
  static final List<String> VARIABLES =
      List.of("x", "y", "z", "n", "k", "late", "i0", "i1", "i2", "v", "row", "p", "q");

  private static final String PRELUDE =
      """
      import math
      def blend(a, b=2):
          return a * b + 1
      def clamp(a, low, high):
          if a < low:
              return low
          if a > high:
              kept = high
          elif a != 3:
              kept = a
          return kept
      def total(values):
          result = 0
          for value in values:
              result += value
          return result
      def swapped(a, b):
          return b, a
      """;

  private static final String[] DTYPES = {
    "bool", "int8", "int16", "int32", "int64", "uint8", "uint16", "uint32", "uint64", "float16",
    "float32", "float64", "int64", "float64"
  };

  private final Random random;
  private final StringBuilder text = new StringBuilder(PRELUDE);
  private final String[] dtypes;
  private final boolean hasSlices;

  private RandomLoop(long seed) {
    this.random = new Random(seed);
    this.hasSlices = random.nextBoolean();
    this.dtypes = new String[] {pick(DTYPES), pick(DTYPES), pick(DTYPES)};
  }

  static String source(long seed) {
    return new RandomLoop(seed).write();
  }

  private String write() {
    line(0, "a = (np.arange(5) * 37 % 11 - 3).astype('" + dtypes[0] + "')");
    line(
        0,
        "m = (np.arange(25).reshape(5, 5) * 7 % 13 / 2).astype('"
            + dtypes[1]
            + "')"
            + pick("", ".T", "[::-1]"));
    line(
        0,
        "b = "
            + pick(
                "a[::-1]",
                "m[2]",
                "m[:, 1]",
                "np.arange(10, dtype='uint8')[::2]",
                "np.linspace(-1, 1, 5)",
                "a * 2"));
    line(0, "c = " + (rarely() ? "np.broadcast_to(a[1], 5)" : "np.ones(5, '" + dtypes[2] + "')"));
    line(0, "def kernel():");
    boolean hasGlobals = random.nextBoolean();
    if (hasGlobals) {
      line(1, "global " + String.join(", ", VARIABLES));
    }
    line(
        1,
        "x, y, z, n, k = "
            + String.join(", ", constant(), "a[1]", pick("0", "0.5", "m.sum()"), "3", "1"));
    line(1, "p, q, row, v, i0, i1, i2 = a, b, m[1], 0, 0, 1, 2");
    loop(1, 0);
    line(1, "return x, y, z, n, k, i0, i1, i2, v, row, p, q");
    return text.toString();
  }

  private void loop(int indent, int depth) {
    String counter = "i" + depth;
    switch (random.nextInt(12)) {
      case 0 -> {
        line(indent, "w" + depth + " = 0");
        line(indent, "while w" + depth + " < 4" + pick("", " and x != 77") + ":");
        line(indent + 1, "w" + depth + " += 1");
      }
      case 1 -> line(indent, "for v in " + vector() + ":");
      case 2 ->
          line(indent, "for " + counter + ", v in enumerate(" + vector() + pick("", ", -2") + "):");
      case 3 ->
          line(
              indent,
              "for y, " + counter + ", v in zip(" + vector() + ", range(4), " + vector() + "):");
      case 4 -> line(indent, "for row in m:");
      case 5 ->
          line(
              indent,
              "for " + counter + " in reversed(range(" + pick("5", "1, 5, 2", "4, 0, -1") + ")):");
      default ->
          line(
              indent,
              "for "
                  + counter
                  + " in range("
                  + pick(
                      "5",
                      "len(a)",
                      "-2, m.shape[1]",
                      "4, -5, -3",
                      "i0, 4",
                      "0, 5, k % 3 + 1",
                      "np.int8(4)")
                  + "):");
    }
    block(indent + 1, depth + 1);
  }

  private void block(int indent, int depth) {
    for (int left = 1 + random.nextInt(3); left > 0; left--) {
      statement(indent, depth);
    }
  }

  private void statement(int indent, int depth) {
    if (hasSlices && random.nextInt(3) == 0) {
      line(indent, sliceStatement());
      return;
    }
    switch (random.nextInt(indent > 3 ? 12 : 17)) {
      case 0, 1 -> line(indent, scalar() + " = " + expression(2));
      case 2, 3 -> line(indent, element() + " = " + stored());
      case 4 ->
          line(
              indent,
              pick(scalar(), element()) + " " + pick("+", "-", "*", "/") + "= " + expression(1));
      case 5, 6 ->
          line(indent, pick("n", "k") + " " + pick("=", "+=", "*=", "^=") + " " + whole(2));
      case 7 -> line(indent, unpacking());
      case 8 ->
          line(
              indent,
              pick(
                  "row = m[" + index() + "]",
                  "p, q = q, p",
                  "late = " + expression(1),
                  "x = y = " + expression(1)));
      case 9, 10 -> {
        line(indent, "if " + condition(1) + ":");
        line(
            indent + 1,
            pick(
                "break",
                "continue",
                "continue",
                "print(i0, n)",
                "z = [x, y][1]",
                "m[1:] = m[:-1]",
                "return y",
                "assert n != 4",
                "c[0] = 1"));
      }
      case 11 -> line(indent, "x = " + (rarely() ? "late" : "total(" + vector() + ")"));
      case 12, 13 -> {
        line(indent, "if " + condition(2) + ":");
        block(indent + 1, depth);
        if (random.nextBoolean()) {
          line(indent, pick("else:", "elif " + condition(1) + ":"));
          block(indent + 1, depth);
        }
      }
      default -> loop(indent, depth);
    }
  }

  private String sliceStatement() {
    int length = random.nextBoolean() ? 5 : random.nextInt(4);
    String operand = random.nextInt(3) == 0 ? expression(0) : array(length, 1);
    return switch (random.nextInt(7)) {
      case 0, 1 -> slice(length) + " = " + (rarely() ? operand : array(length, 2));
      case 2 ->
          slice(length)
              + " "
              + pick("+", "-", "*", "*")
              + "= "
              + (rarely() ? operand : "(" + slice(length) + " > 1)");
      case 3 -> pick("row", "p", "q") + pick(" = ", " = ", " += ") + array(5, 2);
      case 4 ->
          scalar()
              + " = "
              + pick("np.sum", "np.max").transform(f -> f + "(" + array(length, 1) + ")");
      case 5 ->
          scalar() + " = " + array(5, 1) + pick(".sum()", ".min()", "[" + index() + "]", ".size");
      default ->
          scalar()
              + " = np.dot("
              + slice(length)
              + " * np.float64(1.1), "
              + slice(length)
              + " / np.float64(3))";
    };
  }

  /** An array with one axis, which has this length, but for rare slips. */
  private String array(int length, int depth) {
    if (depth == 0) {
      return slice(length);
    }
    String left = array(length, depth - 1);
    return switch (random.nextInt(7)) {
      case 0, 1 ->
          "("
              + left
              + " "
              + pick("+", "-", "*", "/", "//", "<")
              + " "
              + array(length, depth - 1)
              + ")";
      case 2 ->
          "("
              + pick(
                  expression(0) + " * " + left,
                  left + " + " + expression(0),
                  left + " ** " + pick("2", "0.5", "k"))
              + ")";
      case 3 -> pick("abs", "np.flip", "np.copy", "np.exp", "np.square") + "(" + left + ")";
      case 4 ->
          vector()
              + "[np.sign(np.isfinite("
              + left
              + ") * np.int8("
              + pick("-1", "1")
              + ")) * "
              + (rarely() ? "9" : "3")
              + "]";
      default -> left;
    };
  }

  private String slice(int length) {
    String bounds =
        random.nextInt(40) == 0
            ? pick("i0:i1", "::k", "n:", "-9:9:2", "::0")
            : switch (length) {
              case 0 -> pick("2:2", "7:", "i0:i0", ":-9");
              case 1 -> pick("-1:", "i0 % 5:i0 % 5 + 1", "::7", ":-2:-1");
              case 2 -> pick("1::2", "3:", ":np.uint8(2)", "4:0:-3");
              case 3 -> pick("1:-1", "::2", "::-2", "i1 % 3:i1 % 3 + 3");
              default -> pick(":", "::-1", "-9:9");
            };
    return length == 5 && random.nextBoolean()
        ? "m[" + index() + "]"
        : pick(
            vector() + "[" + bounds + "]",
            "m[" + index() + ", " + bounds + "]",
            "m[" + bounds + ", " + index() + "]");
  }

  private String unpacking() {
    String first = element();
    String second = element();
    return pick(
        "x, y = y, x",
        "n, k = k, n + k",
        first + ", " + second + " = " + second + ", " + first,
        "k, c[k % 5] = " + whole(1) + ", " + stored(),
        "c[0], a[int(c[0]) % 5] = 1 - int(c[0] != 0), 1",
        "x, z = " + pick("swapped(z, x)", "swapped(b=y, a=n)", "m.shape", "divmod(n, 3)"),
        "x, y, z, v, late = " + vector());
  }

  /** NumPy's scalars are cast when they are stored, but Python's numbers must fit. */
  private String stored() {
    return rarely() ? expression(1) : "(" + element() + " + np.float32(" + expression(1) + "))";
  }

  private String expression(int depth) {
    if (depth == 0) {
      return pick(scalar(), element(), element(), constant(), whole(0));
    }
    String left = expression(depth - 1);
    String right = expression(depth - 1);
    return switch (random.nextInt(13)) {
      case 0, 1, 2 -> "(" + left + " " + pick("+", "-", "*") + " " + right + ")";
      case 3 ->
          "("
              + left
              + " "
              + pick("/", "//", "%")
              + " "
              + (rarely() ? right : pick("3", "-2", "0.75", element()))
              + ")";
      case 4 ->
          "("
              + left
              + ") ** "
              + (rarely() ? right : pick("2", "3", "0.5", "5", "(k % 6)", "2.0", "-1"));
      case 5 ->
          pick("min", "max") + "(" + left + ", " + right + pick("", ", " + expression(0)) + ")";
      case 6 -> "(" + left + " if " + condition(1) + " else " + right + ")";
      case 7 -> "(" + left + pick(" and ", " or ") + right + ")";
      case 8 ->
          pick(
                  "abs",
                  "-",
                  "+",
                  "not ",
                  "int",
                  "float",
                  "bool",
                  "round",
                  "math.floor",
                  "math.ceil",
                  "math.isnan")
              .transform(f -> "(" + f + "(" + left + "))");
      case 9 ->
          pick(
                  "np.sin",
                  "np.exp",
                  "np.sqrt",
                  "np.sign",
                  "math.cos",
                  "math.sqrt",
                  "math.erf",
                  "np." + pick(dtypes),
                  "blend")
              + "("
              + left
              + ")";
      case 10 ->
          pick("np.maximum", "np.hypot", "np.logical_xor", "math.atan2", "np.fmod", "blend")
              + "("
              + left
              + ", "
              + right
              + ")";
      case 11 -> pick("clamp(" + left + ", -1, " + right + ")", condition(1));
      default -> whole(depth);
    };
  }

  private String whole(int depth) {
    if (depth == 0) {
      return rarely()
          ? pick("2**62", "-9223372036854775807", "9007199254740993", "np.uint64(7)", "True")
          : pick("n", "k", "i0", "i1", "1", "7", "-3", "a.size", "m.ndim");
    }
    String left = whole(depth - 1);
    return switch (random.nextInt(6)) {
      case 0 ->
          "(" + left + " " + pick("<<", ">>") + " " + pick("1", "5", "(k & 63)", "(n % 70)") + ")";
      case 1 ->
          "("
              + left
              + " "
              + pick("//", "%")
              + " "
              + (rarely() ? whole(0) : pick("3", "-4", "1000003"))
              + ")";
      case 2 -> "(" + pick("~", "-") + left + ")";
      default ->
          "(" + left + " " + pick("+", "-", "*", "*", "&", "|", "^") + " " + whole(depth - 1) + ")";
    };
  }

  private String condition(int depth) {
    String comparison =
        expression(0) + " " + pick("<", "<=", ">", ">=", "==", "!=") + " " + expression(0);
    return "("
        + switch (random.nextInt(depth > 1 ? 7 : 4)) {
          case 0 -> comparison + " < " + expression(0);
          case 1 -> pick(expression(0), "x is not None", "n % 2");
          case 4 -> "not " + condition(depth - 1);
          case 5, 6 -> condition(depth - 1) + pick(" and ", " or ") + condition(depth - 1);
          default -> comparison;
        }
        + ")";
  }

  private String element() {
    return pick(
        vector() + "[" + index() + "]",
        vector() + "[" + index() + "]",
        "m[" + index() + pick(", ", "][") + index() + "]");
  }

  private String index() {
    return random.nextInt(25) == 0
        ? pick("n", "i0 + 2", "-6")
        : pick("i0", "i1", "i2", "0", "-1", "n % 5", "np.int16(-5)");
  }

  private String vector() {
    return pick("a", "b", "c", "row", "p", "m[3]");
  }

  private String scalar() {
    return pick("x", "y", "z");
  }

  private String constant() {
    return rarely()
        ? pick("300", "math.inf", "np.nan", "1e300", "-0.0", "-7", "9007199254740992.0")
        : pick("0", "1", "2", "0.1", "-2.5", "True");
  }

  private boolean rarely() {
    return random.nextInt(12) == 0;
  }

  private String pick(String... choices) {
    return choices[random.nextInt(choices.length)];
  }

  private void line(int indent, String code) {
    text.append("    ".repeat(indent)).append(code).append('\n');
  }
}
