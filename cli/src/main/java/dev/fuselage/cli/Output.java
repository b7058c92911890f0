package dev.fuselage.cli;

import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.io.Csv;
import dev.fuselage.io.CsvOptions;
import dev.fuselage.io.Npy;
import dev.fuselage.io.Npz;
import dev.fuselage.io.Pictures;
import dev.fuselage.io.Png;
import dev.fuselage.io.Table;
import dev.fuselage.script.ScriptRun;
import dev.fuselage.script.ScriptValue;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** The options that say where a result is saved, and the saving. */
final class Output {
  enum Format {
    NPY,
    NPZ,
    CSV,
    PNG,
    JPG
  }

  @Option(
      names = {"-o", "--output"},
      paramLabel = "OUT",
      description =
          "Saves the result as .npy, .npz, .csv, .png (a line, a heat map, or pixels if it has three axes) or .jpg (pixels).")
  private @Nullable Path file;

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description =
          "npy, npz, csv or png, for an OUT whose name does not say, such as /dev/stdout.")
  private @Nullable Format stated;

  @Spec(Spec.Target.MIXEE)
  private @Nullable CommandSpec command;

  /** Refuses an unknown format before any work is done. */
  void check() {
    if (file != null) {
      formatOf(file);
    } else if (stated != null) {
      throw usageError("--format needs -o");
    }
  }

  boolean isWanted() {
    return file != null;
  }

  void save(ScriptRun run, ScriptValue value) {
    Path target = Objects.requireNonNull(file);
    Errors.guard(
        run,
        () -> {
          switch (formatOf(target)) {
            case NPY -> Npy.save(target, value.toArray());
            case NPZ -> Npz.save(target, members(value));
            case CSV -> saveText(target, value);
            case PNG -> Png.save(target, value.toArray());
            case JPG -> Pictures.save(target, value.toArray());
          }
          return target;
        });
  }

  private Format formatOf(Path target) {
    String extension = Extensions.of(target).replaceFirst("^jpeg$", "jpg");
    if (stated == Format.JPG && !extension.equals("jpg")) {
      throw usageError("a JPEG's name must end in .jpg or .jpeg");
    }
    if (stated != null) {
      return stated;
    }
    return Arrays.stream(Format.values())
        .filter(format -> format.name().equalsIgnoreCase(extension))
        .findFirst()
        .orElseThrow(
            () ->
                usageError(
                    "'"
                        + target
                        + "' must end in .npy, .npz, .csv, .png or .jpg, or come with --format"));
  }

  private ParameterException usageError(String message) {
    return new ParameterException(Objects.requireNonNull(command).commandLine(), message);
  }

  private static void saveText(Path file, ScriptValue value) throws IOException {
    if (ResultTable.of(value) instanceof Table table) {
      Csv.writeTable(file, table);
      return;
    }
    NdArray array = value.toArray();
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
}
