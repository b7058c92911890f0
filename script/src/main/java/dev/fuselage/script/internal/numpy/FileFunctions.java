package dev.fuselage.script.internal.numpy;

import dev.fuselage.NdArray;
import dev.fuselage.io.Csv;
import dev.fuselage.io.CsvOptions;
import dev.fuselage.io.Npy;
import dev.fuselage.io.Npz;
import dev.fuselage.io.RawBinary;
import dev.fuselage.script.internal.error.ErrorClass;
import dev.fuselage.script.internal.value.Builtin;
import dev.fuselage.script.internal.value.Dict;
import dev.fuselage.script.internal.value.PyList;
import dev.fuselage.script.internal.value.Sequence;
import dev.fuselage.script.internal.value.Singleton;
import dev.fuselage.script.internal.value.Tuple;
import dev.fuselage.script.internal.value.Values;
import dev.fuselage.type.DType;
import dev.fuselage.type.StructType;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.foreign.Arena;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The functions that read and write files, each through the host's permission. */
final class FileFunctions {
  private FileFunctions() {}

  private interface Reader {
    Object read(Args a) throws IOException;
  }

  private interface Writer {
    void write(Args a) throws IOException;
  }

  static @Nullable Object define(String name) {
    return switch (name) {
      case "load" ->
          reader(
              name,
              "file, mmap_mode=, allow_pickle=, fix_imports=, encoding=, *, max_header_size!10000",
              FileFunctions::load);
      case "save" ->
          writer(name, "file, arr, allow_pickle=", a -> Npy.save(file(a, ".npy"), a.array("arr")));
      case "savez" ->
          writer(
              name,
              "file, *unnamed, allow_pickle=, **named",
              a -> Npz.save(file(a, ".npz"), members(a)));
      case "savez_compressed" ->
          writer(
              name,
              "file, *unnamed, allow_pickle=, **named",
              a -> Npz.saveCompressed(file(a, ".npz"), members(a)));
      case "loadtxt" ->
          reader(
              name,
              "fname, dtype=, comments=, delimiter=, converters!, skiprows=, usecols=, unpack=,"
                  + " ndmin=, encoding=, max_rows=, *, quotechar=, decimal=, thousands=,"
                  + " missing_values=, like!",
              a -> {
                if (a.get("fname") instanceof Sequence) {
                  throw a.unsupported("a list of lines", "fname");
                }
                NdArray table = Csv.loadtxt(a.host().file(a.text("fname")), textOptions(a));
                return a.flag("unpack") ? unpack(table) : ArrayValue.of(table);
              });
      case "savetxt" ->
          writer(
              name,
              "fname, X, fmt=, delimiter=, newline=, header=, footer=, comments=, encoding=",
              a -> Csv.savetxt(a.host().file(a.text("fname")), a.array("X"), textOptions(a)));
      case "fromfile" ->
          reader(
              name,
              "file, dtype=, count=, sep!'', offset=, *, like!",
              a ->
                  RawBinary.read(
                      file(a, ""),
                      a.dtype(DType.FLOAT64),
                      Endianness.of(a.get("dtype")).order(),
                      a.whole("offset", 0),
                      a.whole("count", RawBinary.ALL)));
      default -> null;
    };
  }

  static Builtin tofile(ArrayValue self) {
    return writer(
        "tofile",
        "file, sep!'', format!'%s'",
        a -> RawBinary.write(file(a, ""), self.array(), self.endianness().order()));
  }

  private static Object unpack(NdArray table) {
    return table.dtype() instanceof StructType struct
        ? PyList.copyOf(struct.names().stream().map(table::field).map(ArrayValue::of).toList())
        : ArrayValue.of(table.transpose());
  }

  private static Object load(Args a) throws IOException {
    Path file = file(a, "");
    if (Npz.isArchive(file)) {
      return new NamedArraysValue(Npz.open(file));
    }
    if (!a.has("mmap_mode")) {
      return ArrayValue.of(Npy.load(file));
    }
    FileChannel.MapMode mode =
        switch (a.choice(
            "mmap_mode",
            "r",
            "r+",
            "c",
            "w+!",
            "readonly!",
            "readwrite!",
            "copyonwrite!",
            "write!")) {
          case "r" -> FileChannel.MapMode.READ_ONLY;
          case "c" -> FileChannel.MapMode.PRIVATE;
          default -> FileChannel.MapMode.READ_WRITE;
        };
    return ArrayValue.of(Npy.map(file, mode, Arena.ofAuto()));
  }

  private static Path file(Args a, String extension) {
    String name = a.text("file");
    return a.host().file(name.endsWith(extension) ? name : name + extension);
  }

  private static Map<String, NdArray> members(Args a) {
    Map<String, NdArray> members = new LinkedHashMap<>();
    ((Dict) a.get("named"))
        .entries()
        .forEach(
            entry -> members.put(Values.str(entry.getKey()), Conversions.array(entry.getValue())));
    List<NdArray> unnamed = Conversions.arrays(a.get("unnamed"));
    for (int i = 0; i < unnamed.size(); i++) {
      if (members.put("arr_" + i, unnamed.get(i)) != null) {
        throw ErrorClass.VALUE.error("the name arr_" + i + " is also that of an unnamed array");
      }
    }
    return members;
  }

  private static CsvOptions textOptions(Args a) {
    CsvOptions options = CsvOptions.DEFAULT;
    for (String name :
        List.of(
            "delimiter",
            "quotechar",
            "skiprows",
            "max_rows",
            "decimal",
            "thousands",
            "missing_values")) {
      options = a.has(name) ? options.with(name, Values.str(a.get(name))) : options;
    }
    if (a.has("encoding")) {
      // 'bytes' was loadtxt's default before NumPy 2.
      options = options.with("encoding", a.text("encoding").replaceFirst("^bytes$", "latin1"));
    }
    options = a.has("dtype") ? options.dtype(a.dtype(DType.FLOAT64)) : options;
    options = a.has("usecols") ? options.usecols(a.ints("usecols")) : options;
    options = a.has("ndmin") ? options.ndmin(a.integer("ndmin")) : options;
    options =
        a.isWritten("comments") ? options.comments(texts(a.get("comments", Tuple.of()))) : options;
    options = a.has("fmt") ? options.fmt(texts(a.get("fmt"))) : options;
    options = a.has("header") ? options.header(a.text("header")) : options;
    options = a.has("footer") ? options.footer(a.text("footer")) : options;
    return a.has("newline") ? options.newline(a.text("newline")) : options;
  }

  private static String[] texts(Object value) {
    return value instanceof String one
        ? new String[] {one}
        : Values.items(value).stream().map(Values::str).toArray(String[]::new);
  }

  private static Builtin reader(String name, String parameters, Reader reader) {
    return Args.function(
        name,
        parameters,
        a -> {
          try {
            return reader.read(a);
          } catch (IOException e) {
            throw new UncheckedIOException(e);
          }
        });
  }

  private static Builtin writer(String name, String parameters, Writer writer) {
    return reader(
        name,
        parameters,
        a -> {
          writer.write(a);
          return Singleton.NONE;
        });
  }
}
