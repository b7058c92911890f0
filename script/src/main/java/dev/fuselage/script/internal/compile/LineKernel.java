package dev.fuselage.script.internal.compile;

import dev.fuselage.internal.element.ElementCode;
import dev.fuselage.internal.element.ElementOperation;
import dev.fuselage.internal.element.ElementType;
import dev.fuselage.internal.element.Series;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * One operation on each element of one or two lines. All scripts share these, so the JIT compiles
 * each once. Compiled loops call its methods by name, and they fail before they write.
 *
 * @param canFail whether the operation calls a routine, or checks its operands
 */
record LineKernel(Loop loop, ElementType result, boolean canFail) {
  /** For a routine such as {@code exp}, vector code is soon quicker. */
  private static final int LONGEST_FOR_ROUTINES = 48;

  /** By an operation and its operands. There are only so many of either. */
  private static final Map<List<Object>, LineKernel> SHARED = new ConcurrentHashMap<>();

  /** The superclass of the generated loops. A unary one ignores its second operand. */
  abstract static class Loop {
    abstract void run(Line target, Line first, Line second);
  }

  /** The elements of an operand, and whether one of them is repeated. */
  record Operand(ElementType type, boolean isRepeated) {}

  static LineKernel of(ElementOperation operation, List<Operand> operands) {
    List<Object> key = new ArrayList<>(List.of(operation));
    for (Operand operand : operands) {
      key.addAll(List.of(operand.type, operand.isRepeated));
    }
    LineKernel kernel = SHARED.get(key);
    if (kernel == null) {
      kernel =
          new LineKernel(
              LineKernelWriter.compile(operation, operands),
              operation.result(),
              !ElementCode.canInline(operation));
      SHARED.put(key, kernel);
    }
    return kernel;
  }

  /** The results, in a new line. */
  Line apply(Line first, Line second) {
    int length = first.lengthWith(second, canFail ? LONGEST_FOR_ROUTINES : Series.LONGEST);
    Checked.require(length > 0 || !canFail); // a scalar operand is checked even with no elements
    Line results = Line.allocate(result, length);
    loop.run(results, first, second);
    return results;
  }

  /**
   * Writes over the first operand. The second does not overlap it, and the operation cannot fail.
   */
  Line update(Line target, Line operand) {
    var _ = target.lengthWith(operand, Series.LONGEST);
    loop.run(target, target, operand);
    return target;
  }

  /**
   * For a cast: writes as if the source had been copied first. A source in the target's Java array
   * must have its type, since the cast then also makes the copy.
   */
  Line store(Line target, Line source) {
    var _ = target.lengthWith(source, Series.LONGEST);
    Line safe = source.elements() == target.elements() ? apply(source, source) : source;
    loop.run(target, safe, safe);
    return target;
  }
}
