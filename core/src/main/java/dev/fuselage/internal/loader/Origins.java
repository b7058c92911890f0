package dev.fuselage.internal.loader;

import java.util.List;
import java.util.Objects;

/** Tells the user's code from the JDK's and from Fuselage's own. */
public final class Origins {
  /** Taken from a class, because a shaded jar may have moved the packages. */
  private static final String ROOT =
      Origins.class.getPackageName().replaceFirst("\\.internal\\.loader$", "");

  private static final List<String> SUBPACKAGES =
      List.of("error", "function", "internal", "io", "type");

  private Origins() {}

  public static boolean isJdk(Class<?> type) {
    return type.getClassLoader() == null
        || type.getClassLoader() == ClassLoader.getPlatformClassLoader();
  }

  /** Whether a class is the user's, and so is compiled, and named in messages. */
  public static boolean isUsers(Class<?> type) {
    return !isJdk(type) && !isOurs(type);
  }

  /** The line of the user's that called the operation. */
  public static String caller() {
    return StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE)
        .walk(frames -> frames.filter(frame -> isUsers(frame.getDeclaringClass())).findFirst())
        .map(
            frame ->
                frame.getFileName() != null && frame.getLineNumber() > 0
                    ? frame.getFileName() + ":" + frame.getLineNumber()
                    : frame.getClassName() + "." + frame.getMethodName())
        .orElse("an unknown place");
  }

  /** A fat jar holds the user's classes too, and another jar may use our packages' names. */
  private static boolean isOurs(Class<?> type) {
    String name = type.getPackageName() + ".";
    return (type.getPackageName().equals(ROOT)
            || SUBPACKAGES.stream().anyMatch(child -> name.startsWith(ROOT + "." + child + ".")))
        && Objects.equals(
            type.getProtectionDomain().getCodeSource(),
            Origins.class.getProtectionDomain().getCodeSource());
  }
}
