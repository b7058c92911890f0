package dev.fuselage.script.internal.numpy;

import dev.fuselage.io.NamedArrays;
import dev.fuselage.io.Npz;
import dev.fuselage.io.Table;
import dev.fuselage.script.internal.error.ErrorClass;
import dev.fuselage.script.internal.value.PyList;
import dev.fuselage.script.internal.value.PyObject;
import dev.fuselage.script.internal.value.Tuple;
import dev.fuselage.script.internal.value.Values;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Iterator;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;

/** An open .npz file or a table, whose arrays are looked up by name. */
public record NamedArraysValue(NamedArrays arrays) implements PyObject {
  @Override
  public boolean mayLack(String name) {
    return arrays instanceof Npz && NumPyNames.has("NpzFile", name);
  }

  @Override
  public String typeName() {
    return arrays instanceof Npz ? "NpzFile" : "table";
  }

  @Override
  public String repr() {
    return arrays.toString();
  }

  @Override
  public long length() {
    return arrays.names().size();
  }

  @Override
  public Iterator<Object> iterator() {
    return names().iterator();
  }

  @Override
  public Object item(Object key) {
    if (!(key instanceof String name)) {
      throw ErrorClass.KEY.error(Values.repr(key) + " is not one of the names " + names().repr());
    }
    try {
      return ArrayValue.of(
          arrays instanceof Table table ? TableMethods.numbers(table, name) : arrays.get(name));
    } catch (NoSuchElementException missing) {
      throw ErrorClass.KEY.error(String.valueOf(missing.getMessage()));
    }
  }

  @Override
  public @Nullable Object attribute(String name) {
    return switch (name) {
      case "files", "columns" -> names();
      case "keys" -> Args.function(name, "", _ -> names());
      case "values" ->
          Args.function(
              name, "", _ -> PyList.copyOf(arrays.names().stream().map(this::item).toList()));
      case "items" ->
          Args.function(
              name,
              "",
              _ ->
                  PyList.copyOf(
                      arrays.names().stream().map(key -> Tuple.of(key, item(key))).toList()));
      case "close" -> Args.procedure(name, "", _ -> close());
      default -> arrays instanceof Table table ? TableMethods.of(table, name) : null;
    };
  }

  @Override
  public Runnable enter() {
    return this::close;
  }

  private PyList names() {
    return PyList.copyOf(arrays.names());
  }

  private void close() {
    try {
      if (arrays instanceof Npz archive) {
        archive.close();
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
