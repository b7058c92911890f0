package dev.fuselage.script.internal.numpy;

import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.script.internal.error.ErrorClass;
import dev.fuselage.script.internal.value.Numbers;
import dev.fuselage.script.internal.value.PyList;
import dev.fuselage.script.internal.value.Singleton;
import dev.fuselage.script.internal.value.Tuple;
import dev.fuselage.script.internal.value.Values;
import dev.fuselage.type.DType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.StringJoiner;

/** The arguments of {@code einsum}: subscripts and operands, or operands and lists of numbers. */
final class EinsumCall {
  /** The letter for each number in such a list. */
  private static final String LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";

  private final Args a;
  private final String subscripts;
  private final NdArray[] operands;

  EinsumCall(Args a) {
    this.a = a;
    List<Object> items = a.items("operands");
    if (items.size() < 2) {
      throw ErrorClass.VALUE.error(a.function() + "() takes subscripts and at least one operand");
    }
    if (items.getFirst() instanceof String text) {
      this.subscripts = text;
      this.operands = new NdArray[items.size() - 1];
      Arrays.setAll(operands, i -> Conversions.array(items.get(i + 1)));
      return;
    }
    this.operands = new NdArray[items.size() / 2];
    StringJoiner terms = new StringJoiner(",");
    for (int i = 0; i < operands.length; i++) {
      operands[i] = Conversions.array(items.get(2 * i));
      terms.add(letters(items.get(2 * i + 1)));
    }
    this.subscripts = terms + (items.size() % 2 == 0 ? "" : "->" + letters(items.getLast()));
  }

  Object sum() {
    boolean isFortran = a.order(MemoryOrder.K) == MemoryOrder.F;
    boolean converts = a.has("out") || a.has("dtype") || a.has("casting");
    NdArray result = Nd.einsum(subscripts, converts ? converted() : operands);
    return a.into(isFortran ? MemoryOrder.F.arrange(result) : result);
  }

  /** The operands in the dtype of the sum, which {@code out} has a say in too. */
  private NdArray[] converted() {
    DType common = Nd.resultType((Object[]) operands);
    DType stored = a.has("out") ? ArrayValue.target(a.out()).dtype() : a.dtype(common);
    DType dtype = a.dtype(common.promote(stored));
    String rule = a.text("casting", "safe");
    DTypeFunctions.requireCast(dtype, stored, rule);
    NdArray[] converted = operands.clone();
    for (int i = 0; i < operands.length; i++) {
      DTypeFunctions.requireCast(operands[i].dtype(), dtype, rule);
      converted[i] = operands[i].dtype() == dtype ? operands[i] : operands[i].astype(dtype);
    }
    return converted;
  }

  /** The steps in NumPy's notation, and a line about them. */
  Object path() {
    List<Object> steps = new ArrayList<>(List.of("einsum_path"));
    for (List<Integer> step : Nd.einsumPath(subscripts, operands)) {
      steps.add(Tuple.ofInts(step.stream().mapToLong(position -> position).toArray()));
    }
    if (operands.length == 1) {
      steps.add(Tuple.ofInts(new long[] {0}));
    }
    String order = Values.repr(new PyList(steps.subList(1, steps.size())));
    return List.of(new PyList(steps), subscripts + " takes its operands in the order " + order);
  }

  private static String letters(Object numbers) {
    StringBuilder term = new StringBuilder();
    for (Object item : Values.items(numbers)) {
      long number = item == Singleton.ELLIPSIS ? 0 : Numbers.toLong(item);
      if (number < 0 || number >= LETTERS.length()) {
        throw ErrorClass.VALUE.error(
            "a subscript must be from 0 to " + (LETTERS.length() - 1) + ", not " + number);
      }
      term.append(item == Singleton.ELLIPSIS ? "..." : LETTERS.charAt((int) number));
    }
    return term.toString();
  }
}
