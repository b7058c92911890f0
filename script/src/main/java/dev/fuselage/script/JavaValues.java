package dev.fuselage.script;

import dev.fuselage.NdArray;
import dev.fuselage.io.NamedArrays;
import dev.fuselage.io.Table;
import dev.fuselage.script.internal.numpy.ArrayValue;
import dev.fuselage.script.internal.numpy.Conversions;
import dev.fuselage.script.internal.numpy.NamedArraysValue;
import dev.fuselage.script.internal.value.Dict;
import dev.fuselage.script.internal.value.Numbers;
import dev.fuselage.script.internal.value.PyList;
import dev.fuselage.script.internal.value.PyObject;
import dev.fuselage.script.internal.value.Sequence;
import dev.fuselage.script.internal.value.Singleton;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Carries values between Java and a script. */
final class JavaValues {
  private JavaValues() {}

  static Map<String, Object> toScript(Map<String, ?> named) {
    Map<String, Object> converted = new HashMap<>();
    for (Map.Entry<String, ?> entry : named.entrySet()) {
      converted.put(entry.getKey(), toScript(entry.getValue()));
    }
    return converted;
  }

  static Object toScript(@Nullable Object value) {
    if (value instanceof NdArray array) {
      return ArrayValue.of(array);
    }
    return switch (value) {
      case null -> Singleton.NONE;
      case NamedArrays arrays -> new NamedArraysValue(arrays);
      case Boolean _, Long _, Double _, String _ -> value;
      case Integer _, Short _, Byte _ -> ((Number) value).longValue();
      case Float real -> real.doubleValue();
      case BigInteger big -> Numbers.normalize(big);
      case ScriptValue made -> made.python();
      case List<?> list -> PyList.copyOf(list.stream().map(JavaValues::toScript).toList());
      case Map<?, ?> map -> {
        Dict dict = new Dict();
        map.forEach((key, item) -> dict.setItem(toScript(key), toScript(item)));
        yield dict;
      }
      default ->
          throw new IllegalArgumentException(
              "a script cannot take a " + value.getClass().getTypeName());
    };
  }

  static Object toJava(Object value, Origin origin) {
    return switch (value) {
      case ArrayValue array -> Conversions.array(array);
      case Sequence sequence ->
          sequence.items().stream().map(item -> toJava(item, origin)).toList();
      case Dict dict -> {
        Map<Object, Object> map = new LinkedHashMap<>();
        dict.entries()
            .forEach(e -> map.put(toJava(e.getKey(), origin), toJava(e.getValue(), origin)));
        yield map;
      }
      case NamedArraysValue(Table table) -> table;
      case PyObject other -> new ScriptValue(other, origin);
      default -> value;
    };
  }

  static List<NdArray> arraysIn(Object value) {
    if (value instanceof ArrayValue array) {
      return List.of(Conversions.array(array));
    }
    List<NdArray> arrays = new ArrayList<>();
    if (value instanceof Sequence sequence) {
      sequence.items().forEach(item -> arrays.addAll(arraysIn(item)));
    } else if (value instanceof Dict dict) {
      dict.entries().forEach(entry -> arrays.addAll(arraysIn(entry.getValue())));
    }
    return List.copyOf(arrays);
  }
}
