package dev.fuselage.script.internal.builtin;

import dev.fuselage.script.internal.error.ErrorClass;
import dev.fuselage.script.internal.error.PythonError;
import dev.fuselage.script.internal.value.Builtin;
import dev.fuselage.script.internal.value.Complex;
import dev.fuselage.script.internal.value.Dict;
import dev.fuselage.script.internal.value.Namespace;
import dev.fuselage.script.internal.value.Numbers;
import dev.fuselage.script.internal.value.PyObject;
import dev.fuselage.script.internal.value.PyType;
import dev.fuselage.script.internal.value.Sequence;
import dev.fuselage.script.internal.value.Values;
import org.jspecify.annotations.Nullable;

/** Looks up {@code value.name}. */
public final class Attributes {
  private Attributes() {}

  public static Object get(Object owner, String name) {
    if (find(owner, name) instanceof Object found) {
      return found;
    }
    throw ErrorClass.ATTRIBUTE.error(
        Values.object(owner).describe() + " has no attribute '" + name + "'");
  }

  /** The attribute, or null if Python has none. One that only scripts lack is an error. */
  public static @Nullable Object find(Object owner, String name) {
    Object found = owner instanceof PyObject object ? object.attribute(name) : null;
    if (found == null) {
      found = ofBuiltinType(owner, name);
    }
    if (found == null && Values.object(owner).mayLack(name)) {
      throw PythonError.unsupported("'" + pathOf(owner) + "." + name + "'");
    }
    return found;
  }

  private static String pathOf(Object owner) {
    return switch (owner) {
      case Namespace module -> module.name();
      case PyType type -> type.name();
      default -> Values.typeName(owner);
    };
  }

  private static @Nullable Object ofBuiltinType(Object owner, String name) {
    if (owner instanceof Sequence sequence) {
      return ListMethods.find(sequence, name);
    }
    if (owner instanceof Dict dict) {
      return DictMethods.find(dict, name);
    }
    if (owner instanceof String text) {
      return StringMethods.find(text, name);
    }
    return Numbers.isNumber(owner) ? ofNumber(owner, name) : null;
  }

  private static @Nullable Object ofNumber(Object number, String name) {
    Object zero = number instanceof Double ? (Object) 0.0 : 0L;
    return switch (name) {
      case "real" -> number instanceof Complex z ? z.real() : number;
      case "imag" -> number instanceof Complex z ? z.imag() : zero;
      case "conjugate" ->
          new Builtin(
              name,
              "",
              _ -> number instanceof Complex z ? new Complex(z.real(), -z.imag()) : number);
      case "bit_length" ->
          new Builtin(name, "", _ -> (long) Numbers.toBigInteger(number).abs().bitLength());
      case "is_integer" -> new Builtin(name, "", _ -> Numbers.toDouble(number) % 1 == 0);
      default -> null;
    };
  }
}
