package dev.fuselage.internal.ufunc;

import dev.fuselage.error.NotDifferentiableException;
import dev.fuselage.internal.runtime.NoValuesException;
import java.util.function.Supplier;

/** A lambda that runs as plain Java needed the values of an array that is being traced. */
public final class UncompiledLambdaException extends IllegalStateException {
  private static final long serialVersionUID = 1L;

  private final String reason;

  private UncompiledLambdaException(String reason, NoValuesException cause) {
    super(reason + "; plain Java cannot run on a traced array, which has no values yet", cause);
    this.reason = reason;
  }

  /**
   * Does work for a lambda, of which {@code reason} says where it is and why it is not compiled.
   */
  public static <T> T ifTraced(String reason, Supplier<T> plainJava) {
    try {
      return plainJava.get();
    } catch (NoValuesException traced) {
      throw new UncompiledLambdaException(reason, traced);
    }
  }

  /** What to tell a caller who asked for a derivative. */
  public NotDifferentiableException asRefusal() {
    return new NotDifferentiableException(reason + "; plain Java has no derivative");
  }
}
