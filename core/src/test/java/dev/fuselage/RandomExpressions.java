package dev.fuselage;

import java.util.ArrayList;
import java.util.List;
import java.util.random.RandomGenerator;

/**
 * Writes random Java expressions over the variables that {@link RandomLambdas} declares.
 *
 * <p>A table lists choices, with {@code #} or a line's end between them. In one, {@code @I},
 * {@code @L}, {@code @D}, {@code @F} and {@code @Z} stand for an int, a long, a double, a float and
 * a boolean; {@code @N} for any of those numbers, and {@code @T} for the table's own type;
 * {@code @E} for an enum's constant, {@code @B} for a box of any number, and {@code @R} for a
 * record.
 */
final class RandomExpressions {
  static final long[] EDGES = {
    0,
    1,
    -1,
    2,
    3,
    7,
    31,
    32,
    63,
    64,
    127,
    128,
    -128,
    255,
    32_767,
    -32_768,
    65_535,
    Integer.MAX_VALUE,
    Integer.MIN_VALUE,
    1L << 32,
    (1L << 53) + 1,
    (1L << 24) + 1,
    Long.MAX_VALUE,
    Long.MIN_VALUE
  };

  private static final String NUMBERS =
      """
      @T + @T # @T - @T # @T * @T # - @T # @Z ? @T : @T # @T / @T # @T % @T
      Math.min(@T, @T) # Math.max(@T, @T) # Math.abs(@T)
      """;
  private static final String INTEGERS =
      NUMBERS
          + """
          @T / (@T | 1) # @T % 7 # @T / -3 # @T / 8 # @T % 16 # @T / -1
          @T & @T # @T | @T # @T ^ @T # ~@T # @T << @I # @T >> @L # @T >>> @I # @T >>> 3
          Math.floorMod(@T, @T) # Math.floorDiv(@T, 5) # Math.ceilDiv(@T, @T | 1)
          Math.addExact(@T, @T) # Math.multiplyExact(@T, @T) # Math.clamp(@T, -9, 300)
          Box.rotateLeft(@T, @I) # Box.rotateRight(@T, @I) # Box.reverse(@T) # Box.highestOneBit(@T)
          Box.divideUnsigned(@T, @T | 2) # Box.remainderUnsigned(@T, 10) # Box.reverseBytes(@T)
          """;
  private static final String REALS =
      NUMBERS
          + """
          Math.signum(@T) # Math.fma(@T, @T, @T) # Math.nextUp(@T) # Math.copySign(@T, @I)
          @T * @I # @T + @L
          """;
  private static final String INTS =
      INTEGERS.replace("Box.", "Integer.")
          + """
          (int) @N # (int) (byte) @N # (int) (short) @N # (int) (char) @N # @Z ? 1 : 0
          INTS[@I & 7] # (int) bytes[@I & 7] # (int) chars[@I & 7] # INTS[@I % 9 & 15]
          Long.bitCount(@L) # Long.numberOfLeadingZeros(@L) # Integer.numberOfTrailingZeros(@I)
          Double.compare(@D, @D) # Float.compare(@F, @F) # Long.compareUnsigned(@L, @L)
          Math.round(@F) # Float.floatToIntBits(@F) # Long.signum(@L) # Math.getExponent(@D)
          Byte.toUnsignedInt((byte) @I) # Double.hashCode(@D)
          switch (@I & 7) { case 0, 5 -> @I; case 1 -> @I; default -> @I; }
          switch (@E) { case A -> @I; case B -> 2; case C -> @I; }
          @E.weight # @E.weight # @E.ordinal() # @E.compareTo(@E)
          @B.intValue() # (int) @B.byteValue() # @R.turn() # @R.hashCode() # @R.compareTo(@R)
          """;
  private static final String LONGS =
      INTEGERS.replace("Box.", "Long.")
          + """
          (long) @N # (long) @N # Math.round(@D) # Double.doubleToLongBits(@D)
          Math.multiplyHigh(@L, @L) # Integer.toUnsignedLong(@I) # strided.at(@I % 8).getLong()
          @B.longValue() # @B.longValue()
          """;
  private static final String DOUBLES =
      REALS
          + """
          (double) @N # (double) @N # Math.sqrt(@D) # Math.floor(@D) # Math.ceil(@D) # Math.rint(@D)
          matrix[@I & 1][@I & 3] # Math.ulp(@D) # @B.doubleValue()
          """;
  private static final String FLOATS =
      REALS
          + """
          (float) @N # (float) @N # Float.float16ToFloat(Float.floatToFloat16(@F))
          Float.intBitsToFloat(@I & 0x7F7FFFFF) # @B.floatValue()
          """;
  private static final String BOOLEANS =
      """
      @N < @N # @N <= @N # @N > @N # @N >= @N # @N == @N # @N != @N # !(@D < @D) # !(@F >= @F)
      @Z && @Z # @Z || @Z # @Z ^ @Z # @Z & @Z # @Z == @Z # !@Z # @Z ? @Z : @Z
      Double.isNaN(@D) # Float.isFinite(@F) # truths[@I & 7]
      @E == @E # @E.equals(@E) # @B instanceof Integer # @B.equals(@B) # @R.equals(@R)
      p.equals(new P(@I, @D)) # new Tag(@B, @E).equals(new Tag(@B, @E))
      """;

  private final RandomGenerator random;
  private final List<String> helpers = new ArrayList<>();

  RandomExpressions(RandomGenerator random) {
    this.random = random;
  }

  /** Lets later expressions call a method from a long and a double to a long. */
  void allowCall(String method) {
    helpers.add(method + "(@L, @D)");
  }

  /** One of a table's choices, filled in to this depth. */
  String fill(String table, int depth) {
    String[] choices = table.strip().split("\\s*[#\n]\\s*");
    String choice = choices[random.nextInt(choices.length)];
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < choice.length(); i++) {
      if (choice.charAt(i) == '@') {
        char type = choice.charAt(++i) == 'N' ? "ILDF".charAt(random.nextInt(4)) : choice.charAt(i);
        String inner = depth <= 1 || random.nextInt(5) == 0 ? leaves(type) : compounds(type);
        text.append('(').append(fill(inner.replace("@T", "@" + type), depth - 1)).append(')');
      } else {
        text.append(choice.charAt(i));
      }
    }
    return text.toString();
  }

  private String leaves(char type) {
    long edge = EDGES[random.nextInt(EDGES.length)];
    return switch (type) {
      case 'I' ->
          "i # j # i # j # (int) b # (int) s # (int) c # field # p.a() # e.weight # ints[2] # %d # %d"
              .formatted((int) edge, random.nextInt(9));
      case 'L' -> "l # m # l # m # wideField # tally.sum # " + edge + "L";
      case 'D' ->
          "d # d # g # pair.b() # p.b() # doubles[1] # 0.0 # -0.0 # 0.1 # Double.NaN # 1e308";
      case 'F' -> "f # f # tally.rough # 0f # -0f # 1f # 0.1f # Float.NaN";
      case 'E' -> "e # E.A # E.B # E.C # z ? E.B : E.A # i < j ? E.A : E.B";
      case 'B' -> "either(z, l, f) # either(i < j, i, d) # either(l < m, b, l) # (Number) i";
      case 'R' -> "new Angle(i) # new Angle(j)";
      default -> "z # i < j # l >= m # d < g # (i & 1) == 0 # f != f # c > b";
    };
  }

  private String compounds(char type) {
    return switch (type) {
      case 'I' -> INTS + "ints[@I & 3] # ints[@I & 3]";
      case 'L' -> LONGS + String.join("#", helpers);
      case 'D' -> DOUBLES;
      case 'F' -> FLOATS;
      case 'E' -> "@Z ? @E : @E";
      case 'B' -> "either(@Z, @N, @N) # either(@Z, @B, @N)";
      case 'R' -> "new Angle(@I) # @Z ? @R : @R";
      default -> BOOLEANS;
    };
  }
}
