package dev.fuselage.internal.lift;

import static java.util.Objects.requireNonNull;

import dev.fuselage.internal.cpu.threads.Interrupts;
import dev.fuselage.internal.loader.ClassCache;
import dev.fuselage.internal.record.ElementCodec;
import dev.fuselage.internal.record.JavaForm;
import dev.fuselage.internal.record.Step;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.UndeclaredThrowableException;
import org.jspecify.annotations.Nullable;

/** Calls a lambda as Java would. */
record PlainCall(Object lambda, Use use) {
  static final String NULL_RESULT = "a lambda returned null";

  private static final int LONGEST_STRIDE = 1024;
  private static final long QUICK_NANOS = 100_000;

  /** For each interface, its method on an array of the lambda and its arguments. */
  private static final ClassCache<MethodHandle> SPREADERS =
      new ClassCache<>(
          face -> {
            MethodHandle method = methodOf(face);
            return method
                .asType(method.type().generic())
                .asSpreader(Object[].class, method.type().parameterCount());
          });

  /** The result for one value of each parameter that varies by element. */
  Object on(Object... elements) {
    Object[] arguments = use.rootsWith(lambda);
    for (int i = 1, next = 0; i < arguments.length; i++) {
      arguments[i] = arguments[i] instanceof ElementCodec ? elements[next++] : arguments[i];
    }
    Interrupts.check();
    try {
      @Nullable Object result = (Object) SPREADERS.get(use.face()).invokeExact(arguments);
      return requireNonNull(result, NULL_RESULT);
    } catch (RuntimeException | Error unchecked) {
      throw unchecked;
    } catch (Throwable checked) {
      throw new UndeclaredThrowableException(checked);
    }
  }

  /**
   * Runs a loop that calls a lambda, which another language lets throw anything. A check for an
   * interrupt keeps the JIT from hoisting anything, so quick calls have one for each stride of
   * them.
   */
  static void run(Step step, Object[] frame, int count) {
    try {
      for (int done = 0, stride = 1; done < count; ) {
        Interrupts.check();
        int end = Math.min(done + stride, count);
        long start = end < count ? System.nanoTime() : 0;
        step.repeat(frame, done, end);
        boolean wasQuick = end < count && System.nanoTime() - start < QUICK_NANOS;
        stride = wasQuick ? Math.min(32 * stride, LONGEST_STRIDE) : 1;
        done = end;
      }
    } catch (RuntimeException unchecked) {
      throw unchecked;
    } catch (Exception checked) {
      throw new UndeclaredThrowableException(checked);
    }
  }

  static MethodHandle methodOf(Class<?> face) {
    try {
      return MethodHandles.publicLookup().unreflect(Use.methodOf(face));
    } catch (IllegalAccessException impossible) {
      throw new IllegalStateException("the interfaces of lambdas are public", impossible);
    }
  }

  /** A result as an element; a number may be of another box than the codec's. */
  static <T> T asElement(ElementCodec<T> codec, @Nullable Object value) {
    if (codec.javaClass().isInstance(requireNonNull(value, NULL_RESULT))
        || !(value instanceof Number number && codec.form() instanceof JavaForm.OfNumber form)) {
      return codec.javaClass().cast(value);
    }
    if (!form.stored().isFloat()) {
      return codec.decode(form.stored().canonical(number.longValue()));
    }
    if (number instanceof Long whole
        && (whole == Long.MAX_VALUE || (long) whole.doubleValue() != whole)) {
      throw Failures.Implicit.ROUNDED_LONG.toException(new long[] {whole});
    }
    return codec.decode(form.stored().bitsOf(number.doubleValue()));
  }
}
