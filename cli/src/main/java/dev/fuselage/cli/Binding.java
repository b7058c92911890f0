package dev.fuselage.cli;

import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** A {@code NAME=FILE} argument. */
record Binding(String name, Path file) {
  static final String HELP =
      "Binds an npy array, an npz archive, an Arrow, Parquet, CSV or TSV table, or a PNG or JPEG picture to a variable.";

  private static final Pattern FORM =
      Pattern.compile("([\\p{L}_][\\p{L}\\p{N}_]*)=(.+)", Pattern.DOTALL);

  static Optional<Binding> parse(String argument) {
    Matcher parts = FORM.matcher(argument);
    return parts.matches()
        ? Optional.of(new Binding(parts.group(1), Path.of(parts.group(2))))
        : Optional.empty();
  }

  /** Reads an argument that can be nothing else. */
  static final class Converter implements ITypeConverter<Binding> {
    @Override
    public Binding convert(String argument) {
      return parse(argument)
          .orElseThrow(
              () ->
                  new TypeConversionException(
                      "'" + argument + "' is neither an option nor NAME=FILE"));
    }
  }
}
