package dev.fuselage.cli;

import dev.fuselage.Device;
import dev.fuselage.script.Environment;
import dev.fuselage.script.Script;
import dev.fuselage.script.ScriptRun;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** The options of every command that runs a script, and the running of one under them. */
final class ScriptOptions {
  @Option(
      names = "--device",
      paramLabel = "NAME",
      description =
          "cpu, opencl or cuda, with :N for one of several. Default: FUSELAGE_DEVICE, or cpu.")
  private @Nullable String deviceName;

  @Option(
      names = "--threads",
      paramLabel = "N",
      description = "Default: FUSELAGE_THREADS, or all processors.")
  private @Nullable Integer threads;

  @Option(
      names = "--csv",
      paramLabel = "OPTION=VALUE",
      description =
          "How to read bound text files: delimiter, decimal, thousands, quotechar, encoding, skiprows,"
              + " header_line, row_names, totals, max_rows, comments, missing_values,"
              + " filling_values, date_format or dtype.")
  private Map<String, String> tableOptions = new LinkedHashMap<>();

  @Option(
      names = "--filler",
      paramLabel = "NUMBER",
      description = "What a null number of Arrow or Parquet becomes. Default: NaN.",
      converter = NumberConverter.class)
  private @Nullable Number filler;

  @Option(
      names = "--mmap",
      description = "Maps bound .npy files read-only, so that they may be larger than memory.")
  private boolean mapped;

  private boolean lazy;

  /** Keeps a whole number whole, as a column of integers then stays so. */
  static final class NumberConverter implements ITypeConverter<Number> {
    @Override
    public Number convert(String text) {
      try {
        if (text.matches("[-+]?\\d+")) {
          return Long.valueOf(text);
        }
        return text.equalsIgnoreCase("nan") ? Double.NaN : Double.parseDouble(text);
      } catch (NumberFormatException bad) {
        throw new TypeConversionException("'" + text + "' is not a number of 64 bits");
      }
    }
  }

  /** These options, with even small work left lazy. */
  ScriptOptions alwaysLazy() {
    lazy = true;
    return this;
  }

  /** Runs a script and then {@code after}, on the chosen device and with the bound files open. */
  @SuppressWarnings("SystemConsoleNull") // JDK 25 gives null again where there is no terminal
  void run(Source source, List<Binding> bindings, PrintStream output, Consumer<ScriptRun> after) {
    if (System.console() == null || !System.console().isTerminal()) {
      execute(source, bindings, output, after);
      return;
    }
    ProgressBar bar = new ProgressBar(System.err, System::nanoTime);
    bar.call(
        () -> {
          execute(source, bindings, bar.sharing(output), after);
          return source;
        });
  }

  private void execute(
      Source source, List<Binding> bindings, Appendable output, Consumer<ScriptRun> after) {
    Script script = Script.parse(source.text(), source.name());
    onDevice(
        () -> {
          try (Inputs inputs = new Inputs(tableOptions, filler, mapped)) {
            Environment environment =
                Environment.empty().withOutput(output).withFileAccess(Path.of(""));
            for (Binding binding : bindings) {
              environment =
                  environment.with(
                      binding.name(), Errors.before(source.name(), () -> inputs.open(binding)));
            }
            after.accept(script.run(environment));
          }
        });
  }

  /** A device that is in force overrides a script's {@code to_device}, so one must be asked for. */
  private void onDevice(Runnable work) {
    Device device = device();
    if (deviceName == null && threads == null && !lazy) {
      work.run();
    } else {
      device.run(work);
    }
  }

  private Device device() {
    Device device = deviceName == null ? Device.current() : Device.named(deviceName);
    device = threads == null ? device : device.withThreads(threads);
    return lazy ? device.alwaysLazy() : device;
  }
}
