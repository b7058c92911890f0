package dev.fuselage.script.internal.builtin;

import dev.fuselage.script.internal.error.ErrorClass;
import dev.fuselage.script.internal.value.Arguments;
import dev.fuselage.script.internal.value.Builtin;
import dev.fuselage.script.internal.value.Call;
import dev.fuselage.script.internal.value.Dict;
import dev.fuselage.script.internal.value.NamedTuple;
import dev.fuselage.script.internal.value.Namespace;
import dev.fuselage.script.internal.value.PyType;
import dev.fuselage.script.internal.value.Signature;
import dev.fuselage.script.internal.value.Values;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** {@code namedtuple}, of Python's {@code collections}. */
public final class CollectionsModule {
  public static final Namespace NAMESPACE = new Namespace("collections", CollectionsModule::define);

  private CollectionsModule() {}

  private static @Nullable Object define(String name) {
    return name.equals("namedtuple")
        ? new Builtin(
            name,
            "typename, field_names, *, rename!False, defaults!, module!",
            CollectionsModule::namedTuple)
        : null;
  }

  private static PyType namedTuple(Arguments a) {
    String name = a.text("typename");
    List<String> names =
        a.get("field_names") instanceof String text
            ? Arrays.stream(text.split("[,\\s]+")).filter(word -> !word.isEmpty()).toList()
            : a.items("field_names").stream().map(Values::str).toList();
    for (String field : names) {
      if (!field.matches("\\p{L}[\\p{L}\\d_]*") || Collections.frequency(names, field) > 1) {
        throw ErrorClass.VALUE.error(
            "fields must be distinct identifiers, unlike " + Values.repr(field));
      }
    }
    String fields = String.join(", ", names);
    Signature signature = Signature.parse(fields);
    Builtin.Body construct =
        given -> {
          Call call = Call.of(given.host(), given.items("args"), (Dict) given.get("kwargs"));
          Object[] values =
              Arrays.stream(signature.bind(name, call, names.size()))
                  .map(Objects::requireNonNull)
                  .toArray();
          return NamedTuple.of(name, fields, values);
        };
    return new PyType(name, new Builtin(name, "*args, **kwargs", construct));
  }
}
