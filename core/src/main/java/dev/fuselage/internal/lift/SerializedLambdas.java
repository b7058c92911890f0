package dev.fuselage.internal.lift;

import java.io.IOException;
import java.io.ObjectOutputStream;
import java.io.OutputStream;
import java.io.Serializable;
import java.io.UncheckedIOException;
import java.lang.invoke.SerializedLambda;
import org.jspecify.annotations.Nullable;

/**
 * Asks a serializable lambda what it calls and what it captured, which needs no package to be
 * opened.
 */
final class SerializedLambdas extends ObjectOutputStream {
  private @Nullable Object replacement;

  private SerializedLambdas() throws IOException {
    super(OutputStream.nullOutputStream());
    enableReplaceObject(true);
  }

  /** The lambda's description, or null if the object is no serializable lambda. */
  static @Nullable SerializedLambda of(Object lambda) {
    if (!(lambda instanceof Serializable) || !lambda.getClass().isHidden()) {
      return null;
    }
    try (SerializedLambdas stream = new SerializedLambdas()) {
      stream.writeObject(lambda);
      return stream.replacement instanceof SerializedLambda described ? described : null;
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
  }

  /** Ends the walk at once, so that nothing captured is serialized. */
  @Override
  protected @Nullable Object replaceObject(Object object) {
    replacement = object;
    return null;
  }
}
