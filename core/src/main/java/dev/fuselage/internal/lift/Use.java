package dev.fuselage.internal.lift;

import dev.fuselage.internal.record.ElementCodec;
import dev.fuselage.type.DType;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * How an operation calls a lambda.
 *
 * @param face the interface that has the lambda's method
 * @param parameters an {@link ElementCodec} for each that varies by element, or else the argument
 *     itself
 * @param result the elements that its results become; null to go by the lambda's own result, or if
 *     it has none
 */
public record Use(Class<?> face, List<?> parameters, @Nullable ElementCodec<?> result) {
  private static final ClassValue<Method> METHODS =
      new ClassValue<>() {
        @Override
        protected Method computeValue(Class<?> face) {
          return Arrays.stream(face.getMethods())
              .filter(
                  method ->
                      Modifier.isAbstract(method.getModifiers())
                          && !method.getName().equals("equals"))
              .findFirst()
              .orElseThrow();
        }
      };

  static Method methodOf(Class<?> face) {
    return METHODS.get(face);
  }

  Method method() {
    return methodOf(face);
  }

  /** A new array of the lambda, and then the parameters. */
  Object[] rootsWith(Object lambda) {
    Object[] roots = new Object[1 + parameters.size()];
    roots[0] = Objects.requireNonNull(lambda, "the lambda is null");
    for (int i = 1; i < roots.length; i++) {
      roots[i] = parameters.get(i - 1);
    }
    return roots;
  }

  /** Those of the parameters that vary by element. */
  List<ElementCodec<?>> codecs() {
    return parameters.stream()
        .filter(ElementCodec.class::isInstance)
        .<ElementCodec<?>>map(ElementCodec.class::cast)
        .toList();
  }

  List<DType> dtypes() {
    List<DType> dtypes = new ArrayList<>(parameters.size());
    for (Object parameter : parameters) {
      if (parameter instanceof ElementCodec<?> codec) {
        dtypes.add(codec.dtype());
      }
    }
    return dtypes;
  }

  /** The same use, whatever the labels, and the arguments that are not elements. */
  Use erased() {
    return new Use(
        face,
        parameters.stream().map(Use::erase).toList(),
        result == null ? null : result.withoutLabels());
  }

  /** Whether {@link #erased} would give this. */
  boolean erasesTo(Use erased) {
    boolean same =
        face == erased.face
            && Objects.equals(result, erased.result)
            && parameters.size() == erased.parameters.size();
    for (int i = 0; same && i < parameters.size(); i++) {
      same = erase(parameters.get(i)).equals(erased.parameters.get(i));
    }
    return same;
  }

  private static Object erase(Object parameter) {
    return parameter instanceof ElementCodec<?> codec ? codec.withoutLabels() : Object.class;
  }
}
