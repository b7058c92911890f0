package dev.fuselage.internal.lift;

import dev.fuselage.internal.loader.Origins;
import java.lang.constant.ConstantDescs;
import java.lang.reflect.Field;
import java.util.HashSet;
import java.util.Set;

/**
 * Runs the static initialisers that the lambda's code would set off. They run when it is lifted,
 * which is earlier than in Java, and whether or not an element takes that path.
 */
final class Initialisers {
  private final Surroundings surroundings;
  private final Set<Class<?>> done = new HashSet<>();

  Initialisers(Surroundings surroundings) {
    this.surroundings = surroundings;
  }

  /** Whether this thread is inside the class's initialiser, so its constants may yet be set. */
  static boolean isUnderWay(Class<?> type) {
    return Origins.isUsers(type)
        && StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE)
            .walk(
                frames ->
                    frames.anyMatch(
                        frame ->
                            frame.getDeclaringClass() == type
                                && frame.getMethodName().equals(ConstantDescs.CLASS_INIT_NAME)));
  }

  /** Notes a class that has been initialised, as one whose code is running has. */
  void assume(Class<?> type) {
    for (Class<?> next = type; next != null; next = next.getSuperclass()) {
      done.add(next);
    }
  }

  /** Initialises a class that the code uses under {@code guard}. */
  void run(Class<?> type, Guard guard) {
    if (!Origins.isUsers(type) || done.contains(type)) {
      return;
    }
    for (Class<?> next = type; next != null && Origins.isUsers(next); next = next.getSuperclass()) {
      if (!done.contains(next)) {
        requireHarmless(next, guard);
      }
    }
    try {
      Class.forName(type.getName(), true, type.getClassLoader());
    } catch (ClassNotFoundException | LinkageError failure) {
      if (guard.always() && failure instanceof LinkageError error) {
        throw error;
      }
      throw new Unliftable("may use " + type.getName() + ", whose static initialiser fails");
    }
    assume(type);
  }

  /** Refuses an initialiser whose running early would show in another class's fields. */
  private void requireHarmless(Class<?> type, Guard guard) {
    for (Field field : ForeignAssignments.ofInitialiser(type)) {
      if (!guard.always() || surroundings.hasRead(field)) {
        throw new Unliftable(
            "may start the static initialiser of "
                + type.getName()
                + ", which may assign to "
                + field.getDeclaringClass().getName()
                + "."
                + field.getName());
      }
    }
  }
}
