package dev.fuselage.cli;

import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.io.Csv;
import dev.fuselage.io.CsvOptions;
import dev.fuselage.io.Npy;
import dev.fuselage.io.Npz;
import dev.fuselage.io.Png;
import dev.fuselage.script.ScriptRun;
import dev.fuselage.script.ScriptValue;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** The file that {@code -o} names. */
record Output(Path file, Format format) {
  static final String HELP = "Saves the result as .npy, .npz, .csv or .png (a heat map or a line).";

  enum Format {
    NPY,
    NPZ,
    CSV,
    PNG
  }

  void save(ScriptRun run, ScriptValue value) {
    Errors.guard(
        run,
        () -> {
          switch (format) {
            case NPY -> Npy.save(file, value.toArray());
            case NPZ -> Npz.save(file, members(value));
            case CSV -> saveTable(value.toArray());
            case PNG -> Png.save(file, value.toArray());
          }
          return file;
        });
  }

  private void saveTable(NdArray array) throws IOException {
    Csv.savetxt(
        file,
        array.ndim() == 0 ? array.reshape(1) : array,
        CsvOptions.DEFAULT.delimiter(",").fmt("%s"));
  }

  /** A dict's values go under its keys, and other arrays under NumPy's arr_0, arr_1 and so on. */
  private static Map<String, NdArray> members(ScriptValue value) {
    Map<String, NdArray> members = new LinkedHashMap<>();
    switch (value.toJava()) {
      case Map<?, ?> dict ->
          dict.forEach((name, item) -> members.put(name.toString(), Nd.asarray(item)));
      case List<?> items when !value.arrays().isEmpty() ->
          items.forEach(item -> members.put("arr_" + members.size(), Nd.asarray(item)));
      default -> members.put("arr_0", value.toArray());
    }
    Nd.eval(members.values().toArray(NdArray[]::new));
    return members;
  }

  /** Refuses an unknown format before any work is done. */
  static final class Converter implements ITypeConverter<Output> {
    @Override
    public Output convert(String argument) {
      Path file = Path.of(argument);
      return Arrays.stream(Format.values())
          .filter(format -> format.name().equalsIgnoreCase(Extensions.of(file)))
          .map(format -> new Output(file, format))
          .findFirst()
          .orElseThrow(
              () ->
                  new TypeConversionException(
                      "'" + file + "' must end in .npy, .npz, .csv or .png"));
    }
  }
}
