package dev.fuselage.internal.cpu.run;

import java.util.LinkedHashSet;
import java.util.Set;

/** What {@code explain} says of some loops. */
public final class Description {
  private final Set<String> steps = new LinkedHashSet<>();
  private final Set<String> nests = new LinkedHashSet<>();

  /** Adds a few words on how the work is cut up, or on what does it. */
  public void add(String step) {
    steps.add(step);
  }

  void addNests(String source) {
    nests.add(source);
  }

  public String summary() {
    return String.join("; ", steps);
  }

  public String source() {
    return nests.isEmpty() ? "// " + summary() : String.join("\n", nests);
  }
}
