package dev.fuselage.script.internal.builtin;

import dev.fuselage.script.internal.error.ErrorClass;
import dev.fuselage.script.internal.value.Arguments;
import dev.fuselage.script.internal.value.Builtin;
import dev.fuselage.script.internal.value.Call;
import dev.fuselage.script.internal.value.Dict;
import dev.fuselage.script.internal.value.Namespace;
import dev.fuselage.script.internal.value.PyObject;
import dev.fuselage.script.internal.value.Values;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code partial}, {@code reduce} and {@code wraps}, of Python's {@code functools}. */
public final class FunctoolsModule {
  public static final Namespace NAMESPACE = new Namespace("functools", FunctoolsModule::define);

  private FunctoolsModule() {}

  private static @Nullable Object define(String name) {
    return switch (name) {
      case "partial" -> new Builtin(name, "function, *args, **kwargs", FunctoolsModule::partial);
      case "reduce" -> new Builtin(name, "function, iterable, initial=", FunctoolsModule::reduce);
      case "wraps" ->
          new Builtin(
              name,
              "wrapped",
              a ->
                  new Builtin(
                      name, "wrapper", b -> new Wrapper(b.get("wrapper"), a.get("wrapped"))));
      default -> null;
    };
  }

  private static Builtin partial(Arguments first) {
    return new Builtin(
        "partial",
        "*args, **kwargs",
        later -> {
          List<Object> positional = first.items("args");
          positional.addAll(later.items("args"));
          Dict keywords = DictMethods.update(new Dict(), first.get("kwargs"));
          DictMethods.update(keywords, later.get("kwargs"));
          return Values.object(first.get("function"))
              .call(Call.of(later.host(), positional, keywords));
        });
  }

  private static Object reduce(Arguments a) {
    Object total = a.isWritten("initial") ? a.get("initial") : null;
    for (Object item : Values.each(a.get("iterable"))) {
      total = total == null ? item : a.invoke(a.get("function"), total, item);
    }
    if (total == null) {
      throw ErrorClass.TYPE.error("reduce() of an empty iterable needs an initial value");
    }
    return total;
  }

  /** A function that goes by the name of the one that it wraps. */
  private record Wrapper(Object function, Object wrapped) implements PyObject {
    @Override
    public String typeName() {
      return Values.typeName(function);
    }

    @Override
    public String repr() {
      return Values.repr(wrapped);
    }

    @Override
    public @Nullable Object attribute(String name) {
      return name.equals("__wrapped__") ? wrapped : Values.object(wrapped).attribute(name);
    }

    @Override
    public boolean mayLack(String name) {
      return Values.object(wrapped).mayLack(name);
    }

    @Override
    public Object call(Call call) {
      return Values.object(function).call(call);
    }
  }
}
