package dev.fuselage.operations;

import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.Ordered;
import dev.fuselage.Vec;
import dev.fuselage.type.StructType;
import java.lang.invoke.MethodType;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.IntStream;

/**
 * Public methods of one class that take the same arguments, and what a transformation makes of
 * them. They are called by name, so a row cannot claim a method that it does not run.
 *
 * @param arguments from two 3 x 3 matrices of distinct numbers between 0.1 and 0.9. The receiver of
 *     an instance method comes first.
 */
record Row(
    Verdict verdict,
    Class<?> owner,
    List<String> names,
    BiFunction<NdArray, NdArray, List<?>> arguments) {
  enum Verdict {
    DIFFERENTIABLE,
    /** A random draw whose derivative is that of its quantile, which differences do not follow. */
    IMPLICIT,
    /** It gives no floats, or they are constant between steps. */
    CONSTANT,
    /** It can be traced and batched, but has no derivative. */
    NO_RULE,
    /** It reads values, or gives a shape that depends on them. */
    NOT_TRACED
  }

  /** What a refusal must match: the first word of the method's name. */
  String refusal() {
    return "(?is).*" + names.getFirst().split("(?=[A-Z])")[0] + ".*";
  }

  Row only(String name) {
    return new Row(verdict, owner, List.of(name), arguments);
  }

  /** All arrays that the methods give. One that gives nothing counts as giving its arguments. */
  List<NdArray> apply(NdArray x, NdArray y) {
    List<NdArray> results = new ArrayList<>();
    for (String name : names) {
      List<?> given = arguments.apply(x, y);
      Method method = find(name, given);
      Object result = invoke(method, given);
      collect(method.getReturnType() == void.class ? given : result, results);
    }
    return results;
  }

  /** Whether a class only holds results, as that of a factorisation does. */
  static boolean isHolder(Class<?> type) {
    return type.getPackageName().equals(Nd.class.getPackageName())
        && !List.of(NdArray.class, Vec.class, Ordered.class).contains(type)
        && !accessorsOf(type).isEmpty();
  }

  static List<Method> accessorsOf(Class<?> type) {
    return Arrays.stream(type.getDeclaredMethods())
        .filter(method -> Modifier.isPublic(method.getModifiers()))
        .filter(method -> !Modifier.isStatic(method.getModifiers()))
        .filter(method -> method.getParameterCount() == 0)
        .filter(method -> List.of(NdArray.class, Vec.class).contains(method.getReturnType()))
        .sorted(Comparator.comparing(Method::getName))
        .toList();
  }

  @Override
  public String toString() {
    return owner.getSimpleName() + "." + String.join(", ", names);
  }

  private Method find(String name, List<?> given) {
    return Arrays.stream(owner.getMethods())
        .filter(method -> method.getName().equals(name) && accepts(method, given))
        .min(Comparator.comparingInt(Row::vagueness).thenComparing(Method::toString))
        .orElseThrow(() -> new AssertionError("no " + name + " takes " + given));
  }

  private static int vagueness(Method method) {
    return Collections.frequency(List.of(method.getParameterTypes()), Object.class);
  }

  private static boolean accepts(Method method, List<?> given) {
    List<Class<?>> types = new ArrayList<>(List.of(method.getParameterTypes()));
    if (!Modifier.isStatic(method.getModifiers())) {
      types.addFirst(method.getDeclaringClass());
    }
    MethodType boxed = MethodType.methodType(void.class, types).wrap();
    return types.size() == given.size()
        && IntStream.range(0, types.size())
            .allMatch(i -> boxed.parameterType(i).isInstance(given.get(i)));
  }

  private static Object invoke(Method method, List<?> given) {
    try {
      return Modifier.isStatic(method.getModifiers())
          ? method.invoke(null, given.toArray())
          : method.invoke(given.getFirst(), given.subList(1, given.size()).toArray());
    } catch (InvocationTargetException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : new IllegalStateException(e);
    } catch (IllegalAccessException e) {
      throw new IllegalStateException(e);
    }
  }

  private static void collect(Object result, List<NdArray> arrays) {
    switch (result) {
      case NdArray array when array.dtype() instanceof StructType struct ->
          struct.fields().forEach(field -> collect(array.field(field.name()), arrays));
      case NdArray array -> arrays.add(array);
      case Vec<?> vector -> collect(vector.toNdArray(), arrays);
      case List<?> list -> list.forEach(element -> collect(element, arrays));
      case Ordered<?> ordered -> collect(ordered.sort(), arrays);
      default -> {
        if (isHolder(result.getClass())) {
          accessorsOf(result.getClass())
              .forEach(accessor -> collect(invoke(accessor, List.of(result)), arrays));
        }
      }
    }
  }
}
