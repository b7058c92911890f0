package dev.fuselage.script.internal.error;

/** A place in a script, or in a file that it imports. Lines and columns count from 1. */
public record Position(String file, int line, int column) {
  /** The start of a file. */
  public static Position startOf(String file) {
    return new Position(file, 1, 1);
  }
}
