package dev.fuselage.internal.lift;

import static java.util.Objects.requireNonNull;

import dev.fuselage.internal.array.DTypes;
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
final class PlainJava implements UnaryOperator<long[]> {
  private final Use use;
  private final @Nullable ElementCodec<?> result;
  private final MethodHandle call;

  /** Generated code is cached, and must not keep what the lambda captured alive. */
  private final WeakReference<List<?>> roots;

  private PlainJava(Use use, @Nullable ElementCodec<?> result, List<?> roots) {
    this.use = use.erased();
    this.result = result;
    this.roots = new WeakReference<>(roots);
    try {
      this.call = MethodHandles.publicLookup().unreflect(use.method());
    } catch (IllegalAccessException impossible) {
      throw new IllegalStateException("the interfaces of lambdas are public", impossible);
    }
  }

  /** The function, which can run for as long as {@code roots} is reachable. */
  static ScalarFunction function(Use use, @Nullable ElementCodec<?> result, List<?> roots) {
    List<ScalarType> types = result == null ? List.of() : DTypes.element(result.dtype()).types();
    return Overload.of(
            use.dtypes(),
            DType.BOOL,
            (f, x) -> f.invoke(f.constant(true), new PlainJava(use, result, roots), x, types))
        .function();
  }

  @Override
  public long[] apply(long[] bits) {
    List<Object> arguments = new ArrayList<>(requireNonNull(roots.get()));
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
    try {
      Object value = call.invokeWithArguments(arguments);
      return result == null
          ? new long[0]
          : encode(result, requireNonNull(value, "a lambda returned null"));
    } catch (RuntimeException | Error unchecked) {
      throw unchecked;
    } catch (Throwable checked) {
      throw new UndeclaredThrowableException(checked);
    }
  }

  private static <T> long[] encode(ElementCodec<T> codec, Object value) {
    return value instanceof Number number && codec.form() instanceof JavaForm.OfNumber form
        ? new long[] {
          form.stored().isFloat()
              ? form.stored().bitsOf(number.doubleValue())
              : form.stored().canonical(number.longValue())
        }
        : codec.encode(codec.javaClass().cast(value));
  }
}
