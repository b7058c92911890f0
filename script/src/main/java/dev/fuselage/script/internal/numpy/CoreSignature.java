package dev.fuselage.script.internal.numpy;

import dev.fuselage.NdArray;
import dev.fuselage.script.internal.error.ErrorClass;
import dev.fuselage.script.internal.value.Values;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/**
 * The axes that a function takes and gives at once, as in {@code (m,n),(n)->(m)}.
 *
 * @param inputs the names of each argument's last axes
 */
record CoreSignature(List<List<String>> inputs, List<List<String>> outputs) {
  private static final String OPERAND = "\\((\\w++(,\\w++)*+)?\\)";
  private static final String OPERANDS = OPERAND + "(," + OPERAND + ")*+";

  static CoreSignature parse(String text) {
    String plain = text.replaceAll("\\s", "");
    if (!plain.matches(OPERANDS + "->" + OPERANDS)) {
      throw ErrorClass.VALUE.error(
          "a signature is like '(m,n),(n)->(m)', not " + Values.repr(text));
    }
    String[] sides = plain.split("->", -1);
    return new CoreSignature(operands(sides[0]), operands(sides[1]));
  }

  private static List<List<String>> operands(String side) {
    return Arrays.stream(side.substring(1, side.length() - 1).split("\\),\\(", -1))
        .map(names -> names.isEmpty() ? List.<String>of() : List.of(names.split(",")))
        .toList();
  }

  /** Notes the extent that each name has in an array, and gives the axes that come before them. */
  static long[] match(NdArray array, List<String> names, Map<String, Long> extents) {
    int outer = array.ndim() - names.size();
    if (outer < 0) {
      throw ErrorClass.VALUE.error(array.ndim() + " axes are too few for the axes " + names);
    }
    for (int i = 0; i < names.size(); i++) {
      long extent = array.shape(outer + i);
      if (extents.putIfAbsent(names.get(i), extent) instanceof Long known && known != extent) {
        throw ErrorClass.VALUE.error(
            "the axis '" + names.get(i) + "' has the lengths " + known + " and " + extent);
      }
    }
    return Arrays.copyOf(array.shape(), outer);
  }

  static long[] shape(List<String> names, Map<String, Long> extents) {
    if (!extents.keySet().containsAll(names)) {
      throw ErrorClass.VALUE.error("empty arguments do not tell the lengths of the axes " + names);
    }
    return names.stream().mapToLong(name -> extents.getOrDefault(name, 0L)).toArray();
  }
}
