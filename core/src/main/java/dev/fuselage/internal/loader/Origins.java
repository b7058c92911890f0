package dev.fuselage.internal.loader;

import com.github.benmanes.caffeine.cache.Cache;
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
        .walk(frames -> frames.filter(Origins::isCallers).findFirst())
        .map(
            frame ->
                frame.getFileName() != null && frame.getLineNumber() > 0
                    ? frame.getFileName() + ":" + frame.getLineNumber()
                    : frame.getClassName() + "." + frame.getMethodName())
        .orElse("an unknown place");
  }

  /** The method of ours that the user called, as in {@code NdArray.toDouble}. */
  public static String operation() {
    return StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE)
        .walk(
            frames ->
                frames
                    .takeWhile(frame -> !isCallers(frame))
                    .filter(frame -> isOurs(frame.getDeclaringClass()))
                    .reduce((_, outer) -> outer))
        .map(
            frame ->
                frame.getDeclaringClass().getPackageName().equals(ROOT)
                    ? frame.getDeclaringClass().getSimpleName() + "." + frame.getMethodName()
                    : frame.getMethodName())
        .orElseThrow();
  }

  /** Our caches call back into our code, as when a function is traced. */
  private static boolean isCallers(StackWalker.StackFrame frame) {
    Class<?> type = frame.getDeclaringClass();
    return isUsers(type) && !type.getPackageName().equals(Cache.class.getPackageName());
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
