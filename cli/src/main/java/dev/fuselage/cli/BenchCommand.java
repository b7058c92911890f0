package dev.fuselage.cli;

import dev.fuselage.Device;
import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.script.ScriptFunction;
import dev.fuselage.script.ScriptRun;
import dev.fuselage.script.ScriptValue;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code fuselage bench}. */
@Command(
    name = "bench",
    description =
        "Times a script's function 'kernel', and the evaluation of its result, until the time is"
            + " steady.",
    customSynopsis = "fuselage bench [OPTIONS] FILE.py [NAME=FILE]... [--json] [-o OUT]",
    footer = "  fuselage bench softmax.py x=logits.npy --json -o result.npy")
final class BenchCommand implements Runnable {
  @Parameters(
      index = "0",
      paramLabel = "FILE.py",
      description = "Defines kernel, whose parameters are bound by name.")
  private String file = "";

  @Parameters(
      index = "1..*",
      paramLabel = "NAME=FILE",
      description = Binding.HELP,
      converter = Binding.Converter.class)
  private List<Binding> bindings = new ArrayList<>();

  @Option(
      names = "--json",
      description = "Prints only {\"first_ms\": ..., \"median_ms\": ..., \"runs\": ...}.")
  private boolean json;

  @Mixin private Output output = new Output();

  @Mixin private ScriptOptions options = new ScriptOptions();

  private @Nullable ScriptValue latest;

  @Override
  public void run() {
    output.check();
    options.run(Source.read(file), bindings, json ? System.err : System.out, this::measure);
  }

  private void measure(ScriptRun run) {
    ScriptFunction kernel = run.function("kernel");
    Timing timing =
        run.guard(() -> SteadyTimer.time(() -> callAndEvaluate(kernel), System::nanoTime));
    if (output.isWanted()) {
      output.save(run, Objects.requireNonNull(latest));
    }
    System.out.println(json ? timing.toJson() : timing.toText());
  }

  private void callAndEvaluate(ScriptFunction kernel) {
    latest = null; // or two results would be alive at once
    latest = kernel.call();
    Nd.eval(latest.arrays().toArray(NdArray[]::new));
    Device.current().finish();
  }
}
