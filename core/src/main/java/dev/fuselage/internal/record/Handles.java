package dev.fuselage.internal.record;

import static java.lang.invoke.MethodHandles.arrayElementGetter;
import static java.lang.invoke.MethodHandles.dropArguments;
import static java.lang.invoke.MethodHandles.foldArguments;
import static java.lang.invoke.MethodHandles.insertArguments;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.List;

/**
 * Composes the handles of a {@link Step}. A <em>source</em> takes the step's frame and index, and
 * gives a value. A <em>sink</em> takes a value before those two, and stores it.
 */
public final class Handles {
  static final List<Class<?>> PLACE = Step.TYPE.parameterList();

  /** The source of the step's index. */
  static final MethodHandle INDEX =
      dropArguments(MethodHandles.identity(int.class), 0, Object[].class);

  private Handles() {}

  /** The source of one entry of the frame. */
  public static MethodHandle entry(int slot, Class<?> type) {
    return giving(
        type,
        dropArguments(insertArguments(arrayElementGetter(Object[].class), 1, slot), 1, int.class));
  }

  /** The source that calls {@code target} with the values of other sources, taken in order. */
  public static MethodHandle call(MethodHandle target, List<MethodHandle> arguments) {
    return sink(target, 0, arguments);
  }

  /** The step that gives a source's value to a sink. */
  public static MethodHandle pipe(MethodHandle source, MethodHandle sink) {
    return foldArguments(sink, giving(sink.type().parameterType(0), source));
  }

  /** A static method, found by its name and types. */
  public static MethodHandle find(
      MethodHandles.Lookup lookup,
      Class<?> owner,
      String name,
      Class<?> result,
      Class<?>... types) {
    try {
      return lookup.findStatic(owner, name, MethodType.methodType(result, types));
    } catch (ReflectiveOperationException impossible) {
      throw new LinkageError("no method " + owner.getName() + "." + name, impossible);
    }
  }

  /** As {@link #call}, but the first {@code kept} arguments are still to be given. */
  static MethodHandle sink(MethodHandle target, int kept, List<MethodHandle> arguments) {
    MethodHandle applied = dropArguments(target, kept + arguments.size(), PLACE);
    for (int i = kept + arguments.size() - 1; i >= kept; i--) {
      applied =
          foldArguments(
              applied, i, giving(target.type().parameterType(i), arguments.get(i - kept)));
    }
    return applied;
  }

  /** The sink into an array's item, given the sources of the array and of the index. */
  static MethodHandle storeAt(Class<?> array, List<MethodHandle> place) {
    MethodType valueFirst =
        MethodType.methodType(void.class, array.componentType(), array, int.class);
    MethodHandle setter = MethodHandles.arrayElementSetter(array);
    return sink(MethodHandles.permuteArguments(setter, valueFirst, 1, 2, 0), 1, place);
  }

  static MethodHandle giving(Class<?> type, MethodHandle handle) {
    return handle.asType(handle.type().changeReturnType(type));
  }

  static MethodHandle taking(Class<?> type, MethodHandle handle) {
    return handle.asType(handle.type().changeParameterType(0, type));
  }
}
