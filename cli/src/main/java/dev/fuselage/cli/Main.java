package dev.fuselage.cli;

import java.io.IOException;
import java.util.List;
import java.util.Objects;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.ScopeType;

/** The {@code fuselage} command. */
@Command(
    name = "fuselage",
    description = "Runs NumPy programs and Java on fused, compiled array kernels.",
    mixinStandardHelpOptions = true,
    versionProvider = Main.Version.class,
    scope = ScopeType.INHERIT,
    sortOptions = false,
    subcommands = {
      RunCommand.class,
      EvalCommand.class,
      ExplainCommand.class,
      BenchCommand.class,
      DevicesCommand.class,
      LauncherCommand.Java.class,
      LauncherCommand.Jshell.class,
      CompletionCommand.class
    },
    footerHeading = "%nExamples:%n",
    footer = {
      "  fuselage eval 'np.arange(10).reshape(2, 5).sum(axis=1)'",
      "  fuselage eval \"np.nanmean(t['mass'])\" t=penguins.csv",
      "  fuselage run model.py x=inputs.npy",
      "  fuselage java Model.java"
    })
public final class Main {
  /** Room for the 1,000 nested calls that Python allows a script. */
  private static final long STACK_BYTES = 256L << 20;

  private Main() {}

  /** Exits with 0, with 1 after an error, or with 2 if the arguments make no sense. */
  public static void main(String[] arguments) {
    Runnable command = () -> System.exit(execute(arguments));
    Thread thread = new Thread(null, command, "fuselage", STACK_BYTES);
    thread.setUncaughtExceptionHandler(
        (_, failure) -> {
          System.err.println("fuselage: " + failure);
          System.exit(1);
        });
    thread.start();
  }

  static int execute(String... arguments) {
    CommandLine commands =
        new CommandLine(new Main())
            .setExpandAtFiles(false)
            .setCaseInsensitiveEnumValuesAllowed(true)
            .setPosixClusteredShortOptionsAllowed(false)
            .setParameterExceptionHandler((failure, _) -> reportUsage(failure))
            .setExecutionExceptionHandler((failure, _, _) -> Errors.report(failure));
    for (String takesCode : List.of("eval", "explain")) {
      // Code may begin with a minus sign.
      Objects.requireNonNull(commands.getSubcommands().get(takesCode))
          .setUnmatchedOptionsArePositionalParams(true);
    }
    int status = commands.execute(arguments);
    return System.out.checkError() && status == 0
        ? Errors.report(new IOException("cannot write to standard output"))
        : status;
  }

  private static int reportUsage(ParameterException failure) {
    CommandLine command = failure.getCommandLine();
    if (command.getParseResult().originalArgs().isEmpty()) {
      command.usage(System.err);
    } else {
      String name = command.getCommandSpec().qualifiedName();
      System.err.printf("%s: %s (see '%1$s --help')%n", name, Errors.oneLine(failure));
    }
    return CommandLine.ExitCode.USAGE;
  }

  /** The version in the jar's manifest, and the JVM's. */
  static final class Version implements CommandLine.IVersionProvider {
    @Override
    public String[] getVersion() {
      String version =
          Objects.requireNonNullElse(
              Main.class.getPackage().getImplementationVersion(), "(unpackaged)");
      return new String[] {"fuselage " + version + ", on Java " + Runtime.version()};
    }
  }
}
