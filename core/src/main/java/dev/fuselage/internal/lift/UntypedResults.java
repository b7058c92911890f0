package dev.fuselage.internal.lift;

import static java.util.Objects.requireNonNull;

import dev.fuselage.NdArray;
import dev.fuselage.error.DTypeException;
import dev.fuselage.internal.array.ArrayHandle;
import dev.fuselage.internal.ops.index.Views;
import dev.fuselage.internal.record.ElementCodec;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Maps with a lambda that cannot be compiled and does not declare the class of its results, as one
 * in generic code cannot. Only running it tells the dtype.
 */
final class UntypedResults {
  private UntypedResults() {}

  static boolean isVague(Class<?> declared) {
    return declared.isInterface()
        || declared == Object.class
        || declared == Number.class
        || declared == Record.class
        || declared == Enum.class;
  }

  static Lambdas.Mapped collect(Object lambda, Use use, List<NdArray> operands, String reason) {
    List<NdArray> copies = operands.stream().map(operand -> operand.copy().eval()).toList();
    PlainJava plain = new PlainJava(use, null, List.of());
    List<Object> results = new ArrayList<>();
    Set<Class<?>> classes = new HashSet<>();
    for (long position = 0; position < copies.getFirst().size(); position++) {
      List<Object> arguments = new ArrayList<>(List.of(lambda));
      for (int i = 0; i < copies.size(); i++) {
        arguments.add(
            ((ElementCodec<?>) use.parameters().get(i))
                .read(copies.get(i), Views.offsetOf(copies.get(i), position)));
      }
      Object result = requireNonNull(plain.call(arguments), "a lambda returned null");
      results.add(result);
      classes.add(ElementCodec.classOf(result));
    }
    Class<?> common = commonType(classes, Lambdas.typeOf(lambda, use.face()).returnType());
    if (common == Object.class) {
      throw new DTypeException(
          reason + "; declare one class for its results, which are " + classes);
    }
    Lambdas.Mapped mapped = store(ElementCodec.of(common), results);
    ArrayHandle.of(mapped.array()).noteFallback(reason);
    return mapped;
  }

  /** Numbers that are not boxes, or of which there are none, are doubles. */
  private static Class<?> commonType(Set<Class<?>> classes, Class<?> declared) {
    Class<?> box = classes.isEmpty() ? Object.class : MixedBoxes.commonType(classes);
    if (box != Object.class) {
      return box;
    }
    if (declared == Number.class) {
      return Double.class;
    }
    return classes.size() == 1 ? classes.iterator().next() : Object.class;
  }

  private static <T> Lambdas.Mapped store(ElementCodec<T> codec, List<Object> results) {
    return new Lambdas.Mapped(
        codec.store(
            results.stream()
                .map(
                    result ->
                        codec.javaClass().isInstance(result)
                            ? codec.javaClass().cast(result)
                            : codec.decode(PlainJava.encode(codec, result)))
                .toList()),
        codec);
  }
}
