package dev.fuselage.internal.print;

import dev.fuselage.NdArray;
import dev.fuselage.internal.memory.Shapes;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** NumPy's {@code str} and {@code repr} of an array. */
public final class ArrayText {
  private static final String PREFIX = "array(";

  /** The dtypes that Python's own numbers give, which a repr therefore leaves out. */
  private static final Set<String> IMPLIED = Set.of("bool", "int64", "float64", "complex128");

  private ArrayText() {}

  /** An array of no axes is written as its scalar. */
  public static String str(NdArray array, PrintSettings settings) {
    return array.ndim() == 0
        ? ElementWords.ofScalar(Shown.of(array, settings), settings)
        : brackets(array, settings, "", "", settings.lineWidth());
  }

  public static String repr(NdArray array, PrintSettings settings) {
    String text = brackets(array, settings, PREFIX, ",", settings.lineWidth() - 1);
    boolean isEmpty = array.size() == 0;
    List<String> extras = new ArrayList<>();
    if ((isEmpty && array.ndim() > 1) || array.size() > settings.threshold()) {
      extras.add("shape=" + Shapes.format(array.shape()));
    }
    if (isEmpty || !IMPLIED.contains(array.dtype().name())) {
      extras.add("dtype=" + array.dtype());
    }
    if (extras.isEmpty()) {
      return text + ")";
    }
    String end = String.join(", ", extras) + ")";
    int lastLine = text.length() - text.lastIndexOf('\n');
    boolean fits = lastLine + 1 + end.length() <= settings.lineWidth();
    return text + (fits ? ", " : ",\n" + " ".repeat(PREFIX.length())) + end;
  }

  /** The repr of the one element of an array, as a NumPy scalar. */
  public static String scalarRepr(NdArray array, PrintSettings settings) {
    if (array.size() != 1) {
      throw new IllegalArgumentException(
          "an array of shape " + Shapes.format(array.shape()) + " is not a scalar");
    }
    String text = ElementWords.ofScalar(Shown.of(array, settings), settings);
    return switch (array.dtype().kind()) {
      case BOOL -> "np." + text + "_";
      case STRUCT -> "np.void(" + text + ", dtype=" + array.dtype() + ")";
      case SIGNED, UNSIGNED, FLOAT, COMPLEX ->
          "np." + array.dtype() + (text.startsWith("(") ? text : "(" + text + ")");
    };
  }

  private static String brackets(
      NdArray array, PrintSettings settings, String prefix, String comma, int width) {
    if (array.size() == 0) {
      return prefix + "[]";
    }
    String[] words = ElementWords.ofArray(Shown.of(array, settings), array.ndim() > 0, settings);
    return Brackets.layOut(prefix, words, array.shape(), settings, comma, width);
  }
}
