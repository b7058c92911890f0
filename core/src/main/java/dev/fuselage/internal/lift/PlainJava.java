package dev.fuselage.internal.lift;

import static java.util.Objects.requireNonNull;

import dev.fuselage.internal.array.DTypes;
import dev.fuselage.internal.cpu.threads.Interrupts;
import dev.fuselage.internal.memory.Element;
import dev.fuselage.internal.record.ElementCodec;
import dev.fuselage.internal.record.JavaForm;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.ScalarType;
import dev.fuselage.internal.ufunc.Overload;
import dev.fuselage.type.DType;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.ref.WeakReference;
import java.lang.reflect.UndeclaredThrowableException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Stands in for a lambda that cannot be lifted: a function whose one operation calls it. */
final class PlainJava {
  private final Use use;
  private final @Nullable ElementCodec<?> result;
  private final MethodHandle call;
  private final List<?> roots;

  /** The {@code roots} are the lambda and its parameters. */
  PlainJava(Use use, @Nullable ElementCodec<?> result, List<?> roots) {
    this.use = use;
    this.result = result;
    this.roots = roots;
    try {
      this.call = MethodHandles.publicLookup().unreflect(use.method());
    } catch (IllegalAccessException impossible) {
      throw new IllegalStateException("the interfaces of lambdas are public", impossible);
    }
  }

  /**
   * The function, which can run for as long as this is reachable. Generated code is cached, and
   * must keep neither the lambda's captures nor its classes alive.
   */
  ScalarFunction function() {
    List<ScalarType> types = result == null ? List.of() : DTypes.element(result.dtype()).types();
    WeakReference<PlainJava> weak = new WeakReference<>(this);
    UnaryOperator<long[]> code = bits -> requireNonNull(weak.get()).apply(bits);
    return Overload.of(
            use.dtypes(), DType.BOOL, (f, x) -> f.invoke(f.constant(true), code, x, types))
        .function();
  }

  private long[] apply(long[] bits) {
    List<Object> arguments = new ArrayList<>(roots);
    int at = 0;
    for (int i = 0; i < use.parameters().size(); i++) {
      if (use.parameters().get(i) instanceof ElementCodec<?> codec) {
        List<Element.Field> fields = DTypes.element(codec.dtype()).fields();
        long[] own = Arrays.copyOfRange(bits, at, at + fields.size());
        Arrays.setAll(own, field -> fields.get(field).type().canonical(own[field]));
        arguments.set(i + 1, codec.decode(own));
        at += own.length;
      }
    }
    Object value = call(arguments);
    return result == null
        ? new long[0]
        : encode(result, requireNonNull(value, "a lambda returned null"));
  }

  /** Calls the lambda, which is the first argument. */
  @Nullable Object call(List<Object> arguments) {
    Interrupts.check();
    try {
      return call.invokeWithArguments(arguments);
    } catch (RuntimeException | Error unchecked) {
      throw unchecked;
    } catch (Throwable checked) {
      throw new UndeclaredThrowableException(checked);
    }
  }

  /** A result as an element; a number may be of another box than the codec's. */
  static <T> long[] encode(ElementCodec<T> codec, Object value) {
    if (!(value instanceof Number number && codec.form() instanceof JavaForm.OfNumber form)) {
      return codec.encode(codec.javaClass().cast(value));
    }
    if (!form.stored().isFloat()) {
      return new long[] {form.stored().canonical(number.longValue())};
    }
    if (number instanceof Long whole
        && (whole == Long.MAX_VALUE || (long) whole.doubleValue() != whole)) {
      throw Failures.Implicit.ROUNDED_LONG.toException(new long[] {whole});
    }
    return new long[] {form.stored().bitsOf(number.doubleValue())};
  }
}
