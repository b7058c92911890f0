package dev.fuselage.internal.columnar;

import dev.fuselage.error.DTypeException;
import dev.fuselage.error.DeviceException;
import dev.fuselage.error.EvaluationInterruptedException;
import dev.fuselage.error.FileFormatException;
import dev.fuselage.error.MemoryLimitException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.ClosedByInterruptException;

/**
 * Gives the failures of reading a place.
 *
 * @param format "Arrow" or "Parquet"
 * @param source what messages call the file
 */
public record Reading(String format, String source) {
  /** A step of reading. */
  public interface Step<T> {
    T run() throws IOException;
  }

  public <T> T metadata(Step<T> step) throws IOException {
    return run("", step);
  }

  public <T> T column(String name, Step<T> step) {
    try {
      return run("column '" + name + "' cannot be read: ", step);
    } catch (NoArrayForm unsupported) {
      throw unsupported.in(format, name);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  private <T> T run(String place, Step<T> step) throws IOException {
    try {
      return step.run();
    } catch (NoArrayForm
        | DTypeException
        | FileFormatException
        | MemoryLimitException
        | DeviceException
        | EvaluationInterruptedException ours) {
      throw ours;
    } catch (RuntimeException | ClosedByInterruptException failure) {
      if (Thread.currentThread().isInterrupted()) {
        throw new EvaluationInterruptedException();
      }
      var damage = new FileFormatException(source, place + problem(failure));
      damage.initCause(failure);
      throw damage;
    }
  }

  /** The formats' libraries meet damage with whatever exception it happens to cause. */
  private String problem(Throwable failure) {
    if (failure.getCause() != null) {
      return problem(failure.getCause());
    }
    return switch (failure) {
      case Damage _ -> String.valueOf(failure.getMessage());
      case NullPointerException _, IndexOutOfBoundsException _ ->
          "its %s data is damaged".formatted(format);
      default -> "its %s data is damaged, or cannot be decoded (%s)".formatted(format, failure);
    };
  }
}
