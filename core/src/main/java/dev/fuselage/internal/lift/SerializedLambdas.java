package dev.fuselage.internal.lift;

import dev.fuselage.internal.loader.ClassCache;
import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.lang.invoke.SerializedLambda;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Optional;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/**
 * Asks a serializable lambda what it calls and what it captured, which needs no package to be
 * opened.
 */
final class SerializedLambdas extends ObjectOutputStream {
  /**
   * Each lambda's {@code writeReplace}, where its package is open. It is asked directly there,
   * since the cache behind a stream can keep a class loaded until the next use of any stream.
   */
  private static final ClassCache<Optional<Method>> DESCRIBERS =
      new ClassCache<>(
          lambda ->
              Arrays.stream(lambda.getDeclaredMethods())
                  .filter(method -> method.getName().equals("writeReplace"))
                  .filter(Method::trySetAccessible)
                  .findFirst());

  private static final LongAdder COUNT = new LongAdder();

  private @Nullable Object replacement;

  private SerializedLambdas() throws IOException {
    super(OutputStream.nullOutputStream());
    enableReplaceObject(true);
  }

  static long count() {
    return COUNT.sum();
  }

  /** The description of a serializable object of a hidden class, or null if it is no lambda. */
  static @Nullable SerializedLambda of(Object lambda) {
    COUNT.increment();
    Method describer = DESCRIBERS.get(lambda.getClass()).orElse(null);
    try {
      Object description = describer != null ? describer.invoke(lambda) : throughStream(lambda);
      return description instanceof SerializedLambda described ? described : null;
    } catch (IOException | ReflectiveOperationException impossible) {
      throw new IllegalStateException("a lambda can always describe itself", impossible);
    }
  }

  private static @Nullable Object throughStream(Object lambda) throws IOException {
    try (SerializedLambdas stream = new SerializedLambdas()) {
      stream.writeObject(lambda);
      return stream.replacement;
    }
  }

  /** Ends the walk at once, so that nothing captured is serialized. */
  @Override
  protected @Nullable Object replaceObject(Object object) {
    replacement = object;
    return null;
  }
}
