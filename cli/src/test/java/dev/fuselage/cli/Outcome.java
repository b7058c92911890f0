package dev.fuselage.cli;

/** How a run of the command ended. */
record Outcome(int status, String out, String err) {
  static Outcome printed(String out) {
    return new Outcome(0, out, "");
  }
}
