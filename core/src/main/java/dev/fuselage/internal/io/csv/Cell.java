package dev.fuselage.internal.io.csv;

import dev.fuselage.internal.io.Excerpts;

/** A cell that a message may have to name. */
record Cell(long line, String text) {
  @Override
  public String toString() {
    return Excerpts.quote(text) + " at line " + line;
  }
}
