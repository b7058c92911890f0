package dev.fuselage.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** A command that the launcher script carries out. It is here for the help and for completion. */
abstract class LauncherCommand implements Runnable {
  @Parameters(hidden = true)
  List<Path> arguments = new ArrayList<>();

  @Override
  public void run() {
    throw new UnsupportedOperationException("this command needs the launcher script, fuselage");
  }

  /** {@code fuselage java}. */
  @Command(
      name = "java",
      description = "Runs a Java source file, with the class path and flags set.")
  static final class Java extends LauncherCommand {}

  /** {@code fuselage jshell}. */
  @Command(name = "jshell", description = "Starts JShell, with Fuselage imported.")
  static final class Jshell extends LauncherCommand {}
}
