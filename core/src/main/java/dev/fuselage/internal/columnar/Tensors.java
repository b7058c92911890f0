package dev.fuselage.internal.columnar;

import java.util.Arrays;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Arrow's {@code fixed_shape_tensor}: flat lists, whose shape is in their field's metadata. */
public final class Tensors {
  private Tensors() {}

  /** The lists with the tensors' logical axes, or as they are if the field holds no tensors. */
  public static Cells shaped(Cells lists, Map<String, String> metadata) {
    if (!"arrow.fixed_shape_tensor".equals(metadata.get("ARROW:extension:name"))) {
      return lists;
    }
    String json = metadata.getOrDefault("ARROW:extension:metadata", "");
    try {
      long[] stored =
          LongStream.concat(LongStream.of(lists.length()), numbers(json, "shape")).toArray();
      // Some writers have it in the plural.
      int[] axes =
          IntStream.concat(
                  IntStream.of(0),
                  numbers(json, "permutations?").mapToInt(axis -> Math.toIntExact(axis + 1)))
              .toArray();
      Cells tensors = lists.map(array -> array.reshape(stored));
      return axes.length == 1 ? tensors : tensors.map(array -> array.transpose(axes));
    } catch (IllegalArgumentException | IndexOutOfBoundsException | ArithmeticException misfit) {
      throw new Damage("its lists do not fit their tensors' description, " + json);
    }
  }

  private static LongStream numbers(String json, String key) {
    Matcher list = Pattern.compile("\"" + key + "\"\\s*:\\s*\\[([^\\]]*)]").matcher(json);
    return !list.find() || list.group(1).isBlank()
        ? LongStream.empty()
        : Arrays.stream(list.group(1).split(",", -1))
            .mapToLong(number -> Integer.parseUnsignedInt(number.strip()));
  }
}
