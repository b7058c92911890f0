package dev.fuselage.type;

import dev.fuselage.internal.memory.Shapes;
import java.time.DayOfWeek;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** Seeded struct types, with every feature that a layout can have. */
public final class RandomTypes {
  private static final List<String> NAMES =
      List.of(
          "x", "mass", "int", "double", "kernel", "half", "größe", "2nd", "a b", "a_b", "*/ #x",
          "NULL", "float4", "_Pad", "class", "速度");
  private static final List<Integer> WIDTHS = List.of(2, 3, 4, 8, 16);

  private final Random random;

  public RandomTypes(long seed) {
    this.random = new Random(seed);
  }

  public StructType struct() {
    return struct(2);
  }

  private StructType struct(int depth) {
    StructBuilder builder = StructType.builder();
    int style = random.nextInt(4);
    long end = 0;
    for (String name : names(1 + random.nextInt(5))) {
      DType dtype = item(depth);
      long[] shape =
          random.longs(random.nextInt(4) == 0 ? 1 + random.nextInt(2) : 0, 1, 4).toArray();
      if (style == 0) {
        end += random.nextInt(3) * (1L << random.nextInt(4));
        builder.fieldAt(end, name, dtype, shape);
        end += Shapes.size(shape) * dtype.byteSize();
      } else if (random.nextInt(12) == 0) {
        builder.field(name, DayOfWeek.class, shape);
      } else {
        builder.field(name, dtype, shape);
      }
    }
    if (random.nextBoolean()) {
      builder.name(pick(NAMES));
    }
    return switch (style) {
      case 0 -> builder.byteSize(end + random.nextInt(9)).build();
      case 1 -> builder.packed().build();
      default -> builder.build();
    };
  }

  public BlobType blob() {
    return blob(3);
  }

  /** Small capacities, 0 among them, for the arrays of {@code type}. */
  public int[] capacities(BlobType type) {
    return switch (type) {
      case BlobType.Plain _ -> new int[0];
      case BlobType.Array array ->
          IntStream.concat(IntStream.of(random.nextInt(4)), IntStream.of(capacities(array.item())))
              .toArray();
      case BlobType.Composite composite ->
          composite.members().stream()
              .flatMapToInt(member -> IntStream.of(capacities(member.type())))
              .toArray();
    };
  }

  private BlobType blob(int depth) {
    return switch (depth == 0 ? 0 : random.nextInt(5)) {
      case 0 -> BlobType.of(random.nextBoolean() ? item(0) : struct(0));
      case 1 -> BlobType.array(blob(depth - 1));
      case 2 ->
          BlobType.slots(
              BlobType.composite(
                  "slot", BlobType.of(DType.INT32).as("index"), blob(depth - 1).as("payload")));
      default ->
          new BlobType.Composite(
              pick(NAMES),
              names(1 + random.nextInt(3)).stream().map(name -> blob(depth - 1).as(name)).toList());
    };
  }

  /** Distinct names, most of which C would refuse. */
  private List<String> names(int count) {
    List<String> names = new ArrayList<>(NAMES);
    Collections.shuffle(names, random);
    return names.subList(0, count);
  }

  private DType item(int depth) {
    int choice = random.nextInt(10);
    if (choice < 2 && depth > 0) {
      return struct(depth - 1);
    }
    if (choice == 2) {
      return StructType.vector(
          pick(
              DType.numbers().stream().filter(type -> type.isInteger() || type.isFloat()).toList()),
          pick(WIDTHS));
    }
    return pick(DType.numbers());
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
