package dev.fuselage;

import java.util.List;
import java.util.random.RandomGenerator;

/** Writes the source of a class of random lambdas, with branches, loops and local objects. */
final class RandomLambdas {
  static final List<Class<?>> ARGUMENTS =
      List.of(Integer.class, Long.class, Double.class, Float.class, Byte.class, Short.class);

  private static final int HELPERS = 3;

  private static final String SURROUNDINGS =
      """
      import dev.fuselage.*;
      import dev.fuselage.function.*;

      public class Generated {
        public record P(int a, double b) { P swap() { return new P((int) b, a); } }
        public record Q(byte a, P p, boolean z, E e, Angle angle, float f) {}
        record Tag(Number number, E e) {}
        public record Angle(int turn) implements Comparable<Angle> {
          public Angle { turn %= 720; }
          public int turn() { return turn + 1; }
          public boolean equals(Object o) { return o instanceof Angle a && (a.turn - turn) % 4 == 0; }
          public int hashCode() { return turn & 3; }
          public int compareTo(Angle other) { return hashCode() - other.hashCode(); }
        }
        public enum E { A(3), B(-7), C(11); final int weight; E(int w) { weight = w; } }
        static final class Tally {
          long sum;
          float rough;
          void add(long v) { sum = sum * 3 + v; rough += v; }
        }
        static Number either(boolean first, Number a, Number b) { return first ? a : b; }
        static final int[] INTS = {3, -1, 0, 1 << 31, 77, 255, -129, 65536};
        static byte[] bytes = {-128, 127, -1, 0, 1, 2, 64, -77};
        static char[] chars = {0, 65535, 'a', 32768, 255, 256, 1, 9};
        static boolean[] truths = {true, false, false, true, true, true, false, true};
        static double[][] matrix = {{0.5, -0.0, Double.NaN, 1e300}, {-3, 7, 1e-310, 2}};
        static NdArray strided = Nd.arange(16).mul(1000003).slice("::-2");
        static int field = -5;
        static long wideField = 1L << 40;
        static P pair = new P(9, -2.5);
      """;
  private static final String VARIABLES =
      """
      long l = x.longValue(), m = y.longValue(); int i = x.intValue(), j = y.intValue();
      double d = x.doubleValue(), g = y.doubleValue(); float f = y.floatValue();
      byte b = (byte) i; short s = (short) j; char c = (char) i; boolean z = d > g;
      int[] ints = {i, j, 1, 2}; double[] doubles = {d, g};
      P p = new P(j, d); Tally tally = new Tally(); E e = z ? E.B : E.A;
      """;
  private static final String ASSIGNMENTS =
      """
      i = @I; # j += @N; # l = @L; # m ^= @L; # d = @D; # g -= @N; # f = @F; # f *= @N;
      b += @N; # b >>>= @I; # s = (short) @N; # s *= @I; # c -= @N; # c++; # z = @Z; # z |= @Z;
      i = j++ + --i; # l <<= @I; # { int t = i; i = j; j = t; } # { long t = l; l = m; m = t + l; }
      """;
  private static final String OBJECT_UPDATES =
      """
      ints[@I & 3] = @I; # ints[@I & 3] += @N; # ints[@I & 3]++; # doubles[@I & 1] = @D;
      p = new P(@I, @D); # p = p.swap(); # tally.add(@L); # e = @E;
      for (int t : ints) m = m * 31 + t; # { int[] t = ints; t[1] = @I; }
      { int[] t = @Z ? new int[] {i, j} : new int[] {j, 4}; t[@I & 1]--; i = t[0] - t[1]; }
      switch (e) { case A -> i++; case B -> l--; default -> e = E.B; }
      """;

  /** Each class of result, and its expression. */
  private static final List<List<String>> RESULTS =
      List.of(
          List.of("Integer", "@I"),
          List.of(
              "Long",
              "l * 31 + m + i * 7L + j + b + s + c + (z ? 1 : 0) + e.weight + @L"
                  + " + Double.doubleToLongBits(d + g) + Float.floatToIntBits(f)"),
          List.of("Double", "@D"),
          List.of("Float", "@F"),
          List.of("Short", "(short) @N"),
          List.of("Boolean", "@Z"),
          List.of("E", "@E"),
          List.of("P", "new P(@I, @D)"),
          List.of("Q", "new Q(b, new P(i, g), z, @E, @R, @F)"));

  private final RandomGenerator random;
  private final RandomExpressions expressions;
  private final StringBuilder source = new StringBuilder(SURROUNDINGS);
  private int names;

  /** A lambda that the static method of this name returns. */
  record Lambda(String method, Class<?> first, Class<?> second, String text) {}

  RandomLambdas(RandomGenerator random) {
    this.random = random;
    this.expressions = new RandomExpressions(random);
    for (int i = 0; i < HELPERS; i++) {
      source.append("static long helper%d(Long x, Double y) %s\n".formatted(i, body(1, "@L")));
    }
    for (int i = 0; i < HELPERS; i++) {
      expressions.allowCall("helper" + i);
    }
  }

  Lambda add() {
    Class<?> first = pick(ARGUMENTS);
    Class<?> second = pick(ARGUMENTS);
    List<String> result = pick(RESULTS);
    String method = "lambda" + names++;
    String text =
        "public static Function2<%s, %s, %s> %s() { return (x, y) -> %s; }\n"
            .formatted(
                first.getSimpleName(),
                second.getSimpleName(),
                result.getFirst(),
                method,
                body(random.nextInt(3), result.getLast()));
    source.append(text);
    return new Lambda(method, first, second, text);
  }

  /** The class {@code Generated}. */
  String source() {
    return source + "}";
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  private String body(int depth, String result) {
    return "{\n%s%s\nreturn %s; }"
        .formatted(VARIABLES, block(depth, "", result), expressions.fill(result, 3));
  }

  /** The {@code label} is that of an enclosing loop, or empty outside one. */
  private String block(int depth, String label, String result) {
    StringBuilder block = new StringBuilder("{ ");
    for (int left = 1 + random.nextInt(3); left > 0; left--) {
      boolean nests = depth > 0 && random.nextInt(5) < 3;
      block.append(nests ? compound(depth, label, result) : simple(label, result)).append('\n');
    }
    return block + "}";
  }

  private String simple(String label, String result) {
    String exits =
        label.isEmpty()
            ? "return " + result + ";"
            : "break; # continue; # break %s; # continue %<s;".formatted(label);
    return switch (random.nextInt(12)) {
      case 0, 1 -> expressions.fill("if (@Z) ", 2) + expressions.fill(exits, 2);
      case 2 -> expressions.fill("if (@Z && @Z) return " + result + ";", 2);
      case 3 -> expressions.fill("if (@Z && @Z) throw new IllegalStateException(\"at \" + i);", 2);
      case 4, 5, 6 -> expressions.fill(OBJECT_UPDATES, 3);
      default -> expressions.fill(ASSIGNMENTS, 3);
    };
  }

  /** In a template, K is a new counter and its loop's label, and each BLOCK is another block. */
  private String compound(int depth, String label, String result) {
    String counter = "k" + names++;
    boolean loops = random.nextInt(8) < 5;
    String template =
        loops
            ? """
            K: for (int K = 0; K < 3; K++) { j += K; BLOCK }
            K: for (int K = 0; K < 70; K++) { j += K; BLOCK }
            K: for (int K = 0; K < (@I & 7); K++) { j += K; BLOCK }
            { int K = 0; K: while (K++ < 6 && @Z) BLOCK }
            { int K = 0; K: do BLOCK while (++K < 5 && @Z); }
            { int K = i & 3; K: while (true) { if (K++ > 4) break; BLOCK } m += K; }
            """
            : """
            if (@Z) BLOCK # if (@Z) BLOCK else BLOCK
            switch (@I & 3) { case 0: BLOCK break; case 1: BLOCK default: BLOCK case 2: i ^= 5; }
            switch (@I % 5) { case 0: BLOCK case 100: BLOCK break; default: j--; }
            """;
    String inner = loops && (label.isEmpty() || random.nextBoolean()) ? counter : label;
    String[] pieces =
        expressions.fill(template.replaceAll("\\bK\\b", counter), 2).split("BLOCK", -1);
    StringBuilder text = new StringBuilder(pieces[0]);
    for (int i = 1; i < pieces.length; i++) {
      text.append(block(depth - 1, inner, result)).append(pieces[i]);
    }
    return text.toString();
  }
}
