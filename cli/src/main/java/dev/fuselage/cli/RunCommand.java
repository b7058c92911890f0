package dev.fuselage.cli;

import dev.fuselage.script.ScriptException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code fuselage run}. */
@Command(
    name = "run",
    description = "Runs NumPy scripts. They share one JVM, but no variables.",
    customSynopsis = "fuselage run [OPTIONS] FILE.py... [NAME=FILE]...",
    footer = {
      "  fuselage run model.py x=inputs.npy t=prices.csv",
      "  fuselage run --keep-going checks/*.py"
    })
final class RunCommand implements Callable<Integer> {
  @Parameters(
      arity = "1..*",
      paramLabel = "FILE.py | NAME=FILE",
      description = "A script; or, with a name: " + Binding.HELP)
  private List<String> arguments = new ArrayList<>();

  @Option(names = "--keep-going", description = "Goes on to the next script after an error.")
  private boolean keepGoing;

  @Mixin private ScriptOptions options = new ScriptOptions();

  @Override
  public Integer call() {
    List<String> files = new ArrayList<>();
    List<Binding> bindings = new ArrayList<>();
    for (String argument : arguments) {
      Binding.parse(argument).ifPresentOrElse(bindings::add, () -> files.add(argument));
    }
    if (files.isEmpty()) {
      throw new IllegalArgumentException(
          "there is no script to run; write ./" + arguments.getFirst() + " if that is one");
    }
    int status = 0;
    for (int i = 0; i < files.size() && (status == 0 || keepGoing); i++) {
      try {
        options.run(Source.read(files.get(i)), bindings, System.out, _ -> {});
      } catch (ScriptException failure) {
        status = Errors.report(failure);
      }
    }
    return status;
  }
}
