package dev.fuselage.script.internal.run;

import dev.fuselage.script.internal.value.Values;
import java.util.ArrayList;
import java.util.List;

/** The terms of a display, or a call's positional arguments. Some may be starred. */
public final class Items {
  private final Term[] terms;
  private final boolean anyStarred;

  Items(Term[] terms) {
    this.terms = terms;
    boolean found = false;
    for (Term term : terms) {
      found |= term instanceof Term.Starred;
    }
    this.anyStarred = found;
  }

  public List<Term> terms() {
    return List.of(terms);
  }

  /** Their values, in a new array. */
  Object[] values(Frame frame) {
    if (anyStarred) {
      return spread(frame).toArray();
    }
    Object[] values = new Object[terms.length];
    for (int i = 0; i < values.length; i++) {
      values[i] = frame.evaluate(terms[i]);
    }
    return values;
  }

  private List<Object> spread(Frame frame) {
    List<Object> values = new ArrayList<>();
    for (Term term : terms) {
      if (term instanceof Term.Starred starred) {
        values.addAll(Values.items(frame.evaluate(starred.items())));
      } else {
        values.add(frame.evaluate(term));
      }
    }
    return values;
  }
}
