package dev.fuselage.internal.print;

import dev.fuselage.type.StructType;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;

/** The elements that an array shows, as words of one width. */
final class ElementWords {
  private final PrintSettings settings;

  /** The floats in a lone struct are written in full, as scalars are. */
  private final boolean roundsFloats;

  private ElementWords(PrintSettings settings, boolean roundsFloats) {
    this.settings = settings;
    this.roundsFloats = roundsFloats;
  }

  static String[] ofArray(Shown shown, boolean hasAxes, PrintSettings settings) {
    return new ElementWords(settings, true).words(shown, hasAxes);
  }

  static String ofScalar(Shown one, PrintSettings settings) {
    return one.dtype().isComplex()
        ? ScalarText.complex(one.type(), one.bits(0)[0], one.bits(1)[0])
        : new ElementWords(settings, false).words(one, false)[0];
  }

  private String[] words(Shown shown, boolean hasAxes) {
    return switch (shown.dtype().kind()) {
      case BOOL -> padded(scalars(shown), hasAxes ? "False".length() : 0);
      case SIGNED, UNSIGNED -> padded(scalars(shown), 0);
      case FLOAT -> roundsFloats ? floats(shown, 0, "") : scalars(shown);
      case COMPLEX -> complex(shown);
      case STRUCT -> structs(shown, hasAxes);
    };
  }

  private String[] floats(Shown shown, int part, String plus) {
    return padded(new FloatWords(shown.type(), plus, settings).of(shown.bits(part)), 0);
  }

  private String[] complex(Shown shown) {
    String[] words = floats(shown, 0, "");
    String[] imaginary = floats(shown, 1, "+");
    for (int i = 0; i < words.length; i++) {
      String number = imaginary[i].stripTrailing();
      words[i] += number + "j" + imaginary[i].substring(number.length());
    }
    return words;
  }

  private String[] structs(Shown shown, boolean hasAxes) {
    List<StructType.Field> fields = ((StructType) shown.dtype()).fields();
    StringJoiner[] tuples = new StringJoiner[shown.count()];
    Arrays.setAll(tuples, _ -> new StringJoiner(", ", "(", fields.size() == 1 ? ",)" : ")"));
    for (StructType.Field field : fields) {
      long[] shape = field.shape().stream().mapToLong(Long::longValue).toArray();
      String[] items = words(shown.field(field), hasAxes || shape.length > 0);
      for (int i = 0; i < tuples.length; i++) {
        tuples[i].add(nested(items, i, shape, 0));
      }
    }
    return Arrays.stream(tuples).map(StringJoiner::toString).toArray(String[]::new);
  }

  /** Part number {@code index} of an array field, among those that start at {@code axis}. */
  private String nested(String[] items, long index, long[] shape, int axis) {
    if (axis == shape.length) {
      return items[(int) index];
    }
    StringJoiner list = new StringJoiner(", ", "[", "]");
    for (long i = 0; i < shape[axis]; i++) {
      if (i == settings.edgeItems() && settings.cuts(shape, axis)) {
        list.add(Brackets.GAP);
        i = shape[axis] - settings.edgeItems();
      }
      list.add(nested(items, index * shape[axis] + i, shape, axis + 1));
    }
    return list.toString();
  }

  private static String[] scalars(Shown shown) {
    long[] bits = shown.bits(0);
    String[] words = new String[bits.length];
    for (int i = 0; i < words.length; i++) {
      words[i] = ScalarText.str(shown.type(), bits[i]);
    }
    return words;
  }

  private static String[] padded(String[] words, int leastWidth) {
    int width = leastWidth;
    for (String word : words) {
      width = Math.max(width, word.length());
    }
    for (int i = 0; i < words.length; i++) {
      words[i] = " ".repeat(width - words[i].length()) + words[i];
    }
    return words;
  }
}
