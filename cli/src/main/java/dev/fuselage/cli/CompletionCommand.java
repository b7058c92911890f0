package dev.fuselage.cli;

import picocli.AutoComplete;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** {@code fuselage completion}. */
@Command(
    name = "completion",
    description = "Prints a completion script for Bash and Zsh.",
    footer = "  source <(fuselage completion)")
final class CompletionCommand implements Runnable {
  @Spec private CommandSpec command = CommandSpec.create();

  @Override
  public void run() {
    System.out.print(AutoComplete.bash(command.root().name(), command.root().commandLine()));
  }
}
