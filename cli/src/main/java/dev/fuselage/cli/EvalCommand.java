package dev.fuselage.cli;

import dev.fuselage.script.ScriptRun;
import dev.fuselage.script.ScriptValue;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** {@code fuselage eval}. */
@Command(
    name = "eval",
    description = "Prints or saves the last expression of some code.",
    customSynopsis = "fuselage eval [OPTIONS] 'CODE' [NAME=FILE]... [-o OUT]",
    footer = {
      "  fuselage eval 'x.mean(axis=0)' x=samples.npy",
      "  fuselage eval 'x = np.linspace(0, 20, 500); np.sin(x) / (1 + x)' -o wave.png"
    })
final class EvalCommand implements Runnable {
  @Parameters(index = "0", paramLabel = "CODE", description = "NumPy code, with np imported.")
  private String code = "";

  @Parameters(
      index = "1..*",
      paramLabel = "NAME=FILE",
      description = Binding.HELP,
      converter = Binding.Converter.class)
  private List<Binding> bindings = new ArrayList<>();

  @Mixin private Output output = new Output();

  @Mixin private ScriptOptions options = new ScriptOptions();

  @Override
  public void run() {
    output.check();
    options.run(Source.ofCode(code), bindings, System.out, this::deliver);
  }

  private void deliver(ScriptRun run) {
    if (output.isWanted()) {
      output.save(run, lastValue(run, "save"));
    } else {
      run.lastValue().ifPresent(System.out::println);
    }
  }

  /** The script's last value, which the command needs for {@code purpose}. */
  static ScriptValue lastValue(ScriptRun run, String purpose) {
    return run.guard(
        () ->
            run.lastValue()
                .orElseThrow(
                    () ->
                        new IllegalArgumentException(
                            "there is nothing to "
                                + purpose
                                + ": end the code with an expression")));
  }
}
