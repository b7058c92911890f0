package dev.fuselage.internal.lift;

import dev.fuselage.NdArray;
import dev.fuselage.error.DTypeException;
import dev.fuselage.internal.array.ArrayHandle;
import dev.fuselage.internal.array.Reads;
import dev.fuselage.internal.record.Conversions;
import dev.fuselage.internal.record.ElementCodec;
import dev.fuselage.internal.record.ElementStreams;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Iterator;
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

  static Lambdas.Mapped collect(PlainCall call, List<NdArray> operands, String reason) {
    List<ElementCodec<?>> codecs = call.use().codecs();
    List<NdArray> copies = operands.stream().map(NdArray::copy).toList();
    Reads.evaluate(copies);
    List<Iterator<?>> elements = new ArrayList<>();
    for (NdArray copy : copies) {
      elements.add(ElementStreams.of(codecs.get(elements.size()), copy).iterator());
    }
    List<Object> results = new ArrayList<>();
    Set<Class<?>> classes = new HashSet<>();
    Object[] arguments = new Object[elements.size()];
    while (elements.getFirst().hasNext()) {
      Arrays.setAll(arguments, i -> elements.get(i).next());
      results.add(call.on(arguments));
      classes.add(ElementCodec.classOf(results.getLast()));
    }
    Class<?> common =
        commonType(classes, Lambdas.typeOf(call.lambda(), call.use().face()).returnType());
    if (common == Object.class) {
      throw new DTypeException(
          reason + "; declare one class for its results, which are " + classes);
    }
    Lambdas.Mapped mapped = store(ElementCodec.of(common).withNewLabels(), results);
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
    List<T> elements = results.stream().map(result -> PlainCall.asElement(codec, result)).toList();
    return new Lambdas.Mapped(Conversions.store(codec, elements), codec);
  }
}
