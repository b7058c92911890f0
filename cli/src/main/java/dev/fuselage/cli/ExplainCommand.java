package dev.fuselage.cli;

import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.Plan;
import dev.fuselage.script.HotLoop;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** {@code fuselage explain}. */
@Command(
    name = "explain",
    description =
        "Shows the kernels that would compute the last expression of some code, and which of its"
            + " loops were compiled.",
    customSynopsis = "fuselage explain [OPTIONS] 'CODE' [NAME=FILE]... [--source|--dot]",
    footer = {
      "  fuselage explain 'np.exp(x - x.max()).sum()' x=samples.npy",
      "  fuselage explain 'np.sort(x * 2)' x=samples.npy --dot | dot -Tsvg > plan.svg"
    })
final class ExplainCommand implements Runnable {
  @Parameters(index = "0", paramLabel = "CODE", description = "NumPy code, with np imported.")
  private String code = "";

  @Parameters(
      index = "1..*",
      paramLabel = "NAME=FILE",
      description = Binding.HELP,
      converter = Binding.Converter.class)
  private List<Binding> bindings = new ArrayList<>();

  @ArgGroup private Style style = new Style();
  @Mixin private ScriptOptions options = new ScriptOptions();

  /** At most one of these is chosen. */
  static final class Style {
    @Option(names = "--source", description = "Prints the code of each kernel.")
    private boolean source;

    @Option(names = "--dot", description = "Prints the plan as a Graphviz graph.")
    private boolean dot;
  }

  @Override
  public void run() {
    PrintStream output = style.dot ? System.err : System.out;
    options
        .alwaysLazy()
        .run(
            Source.ofCode(code),
            bindings,
            output,
            run -> {
              NdArray[] results =
                  EvalCommand.lastValue(run, "explain").arrays().toArray(NdArray[]::new);
              System.out.println(run.guard(() -> describe(Nd.explain(results))));
              for (HotLoop loop : run.hotLoops()) {
                output.println(loop);
              }
            });
  }

  private String describe(Plan plan) {
    return style.source ? plan.source() : style.dot ? plan.toDot() : plan.toString();
  }
}
