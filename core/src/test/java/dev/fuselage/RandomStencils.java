package dev.fuselage;

import dev.fuselage.type.DType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Draws the bodies of parallel loops, as Java source, with arrays for them to work on. */
final class RandomStencils {
  private static final List<DType> DTYPES =
      List.of(DType.FLOAT64, DType.FLOAT32, DType.INT64, DType.INT32, DType.INT16, DType.UINT8);

  /** Under a tile; either side of the size at which loops are peeled; and several tasks. */
  private static final int[] SIZES = {1, 60, 1500, 15_000, 18_000, 18_000, 40_000};

  private static final List<String> INDICES = List.of("i", "j", "k");

  private final SplittableRandom random;
  private final long[] shape;

  /** How an array lies in its memory. */
  enum Arrangement {
    DENSE,
    TRANSPOSED,
    FLIPPED,
    EVERY_OTHER
  }

  /** An array that a body uses. Each {@link #create} gives the same values in new memory. */
  record Operand(DType dtype, List<Long> shape, Arrangement arrangement, long seed) {
    NdArray create() {
      long[] extents = shape.stream().mapToLong(Long::longValue).toArray();
      int size = (int) Arrays.stream(extents).reduce(1, (a, b) -> a * b);
      NdArray line = Nd.array(new SplittableRandom(seed).ints(2L * size, 0, 40).toArray(), dtype);
      NdArray half = line.slice(Index.from(size));
      return switch (arrangement) {
        case DENSE -> half.reshape(extents);
        case TRANSPOSED -> half.reshape(Order.F, extents);
        case FLIPPED -> Nd.flip(half.reshape(extents));
        case EVERY_OTHER -> line.slice("::2").reshape(extents);
      };
    }
  }

  /**
   * A lambda on the indices of {@code shape} that reads {@code a} and {@code b}, and writes {@code
   * out}.
   */
  record Stencil(List<Long> shape, Operand a, Operand b, Operand out, String lambda) {}

  private RandomStencils(long seed) {
    this.random = new SplittableRandom(seed);
    this.shape = new long[random.nextInt(1, 4)];
    double left = SIZES[random.nextInt(SIZES.length)];
    for (int axis = 0; axis < shape.length; axis++) {
      double even = Math.pow(left, 1.0 / (shape.length - axis));
      boolean isLast = axis == shape.length - 1;
      shape[axis] = (long) Math.ceil(isLast ? left : oneIn(5) ? random.nextInt(1, 4) : even);
      left /= shape[axis];
    }
  }

  static Stencil draw(long seed) {
    return new RandomStencils(seed).stencil();
  }

  private Stencil stencil() {
    Operand a = operand(shape);
    Operand b = operand(Arrays.stream(shape).map(extent -> 2 * extent + 1).toArray());
    Operand out = operand(shape);
    List<String> terms = new ArrayList<>();
    for (int count = random.nextInt(1, 5); count > 0; count--) {
      terms.add(random.nextInt(1, 4) + " * " + term());
    }
    String cell = "out.at(" + eachAxis(this::writtenIndex) + ")";
    String sum = String.join(oneIn(2) ? " + " : " - ", terms);
    String value = oneIn(4) ? cell + ".getLong() + " + sum : sum;
    // The mask keeps the value in the range of every dtype.
    String write = "%s.set((long) (%s) & 127);".formatted(cell, value);
    String body =
        switch (random.nextInt(5)) {
          case 0 -> "if (%s) { %s }".formatted(edgeTest(), write);
          case 1 -> "if (%s) { %s } else { %s.set(5L); }".formatted(edgeTest(), write, cell);
          default -> write;
        };
    String lambda =
        "(IndexAction%d) (%s) -> { %s }".formatted(shape.length, eachAxis(INDICES::get), body);
    return new Stencil(boxed(shape), a, b, out, lambda);
  }

  private String term() {
    String getter = oneIn(2) ? ".getDouble()" : ".getLong()";
    int axis = random.nextInt(shape.length);
    String index = INDICES.get(axis);
    String shifted = eachAxis(other -> other == axis ? index + " + 1" : INDICES.get(other));
    return switch (random.nextInt(24)) {
      case 0 -> "a.at(" + shifted + ")" + getter; // out of bounds at the far edge
      case 1, 2, 3 ->
          "(%s < %d ? a.at(%s)%s : 9)".formatted(index, shape[axis] - 1, shifted, getter);
      case 4, 5, 6 -> "b.at(" + eachAxis(this::stridedIndex) + ")" + getter;
      case 7, 8 -> "(%s ? %s : %s)".formatted(edgeTest(), term(), index);
      case 9 -> "(a.at(%s).getLong() > 20 ? %s : 1)".formatted(eachAxis(INDICES::get), term());
      case 10 -> "b.atFlat(%s * 2 + %d)%s".formatted(index, random.nextInt(3), getter);
      default -> "a.at(" + eachAxis(this::readIndex) + ")" + getter;
    };
  }

  private String readIndex(int axis) {
    String index = INDICES.get(axis);
    long extent = shape[axis];
    long offset = oneIn(6) ? random.nextLong(extent + 1) : Math.min(random.nextInt(4), extent);
    return switch (random.nextInt(12)) {
      case 0 -> "%s - %d".formatted(index, offset); // a negative index wraps
      case 1 -> "(%s + %d) %% %d".formatted(index, offset, extent);
      case 2 -> "Math.floorMod(%s - %d, %dL)".formatted(index, offset, extent);
      case 3 -> "Math.max(%s - %d, 0)".formatted(index, offset);
      case 4 -> "Math.min((int) %s + %d, %d)".formatted(index, offset, extent - 1);
      case 5 -> "%d - %s".formatted(extent - 1, index);
      case 6 -> "Math.abs(%s - %d)".formatted(index, Math.min(offset, extent - 1));
      case 7 -> oneIn(2) ? index + " / 2" : Long.toString(random.nextLong(extent));
      default -> index;
    };
  }

  private String stridedIndex(int axis) {
    return "%d * %s + %d".formatted(oneIn(4) ? -2 : 2, INDICES.get(axis), random.nextInt(-1, 2));
  }

  /** No two indices write one element, so their order makes no difference. */
  private String writtenIndex(int axis) {
    String index = INDICES.get(axis);
    return switch (random.nextInt(8)) {
      case 0 -> index + " - 1";
      case 1 -> "%d - %s".formatted(shape[axis] - 1, index);
      case 2 -> "(%s + %d) %% %d".formatted(index, random.nextLong(shape[axis] + 1), shape[axis]);
      default -> index;
    };
  }

  private String edgeTest() {
    int axis = random.nextInt(shape.length);
    String index = INDICES.get(axis);
    String test =
        switch (random.nextInt(6)) {
          case 0 -> "%s > 0 && %s < %d".formatted(index, index, shape[axis] - 1);
          case 1 -> "%s == 0 || %s == %d".formatted(index, index, shape[axis] - 1);
          case 2 -> "%s != %d".formatted(index, random.nextLong(shape[axis]));
          case 3 -> "%s <= %d".formatted(index, random.nextLong(shape[axis]));
          case 4 -> "(%s + i) %% 3 == 0".formatted(index);
          default -> "%s >= i - 2".formatted(index);
        };
    return oneIn(3) ? "(%s) && (%s)".formatted(test, edgeTest()) : test;
  }

  private Operand operand(long[] extents) {
    return new Operand(
        DTYPES.get(random.nextInt(DTYPES.size())),
        boxed(extents),
        oneIn(3) ? Arrangement.DENSE : Arrangement.values()[random.nextInt(4)],
        random.nextLong());
  }

  private String eachAxis(IntFunction<String> index) {
    return IntStream.range(0, shape.length).mapToObj(index).collect(Collectors.joining(", "));
  }

  private boolean oneIn(int count) {
    return random.nextInt(count) == 0;
  }

  private static List<Long> boxed(long[] extents) {
    return Arrays.stream(extents).boxed().toList();
  }
}
