package dev.fuselage.script.internal.run;

import dev.fuselage.script.internal.error.Position;
import dev.fuselage.script.internal.syntax.Expression.Container;
import dev.fuselage.script.internal.value.Generator;
import dev.fuselage.script.internal.value.Values;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;

/**
 * {@code [element for ...]} and its kin. Only the first iterable is evaluated outside its frame.
 */
record Comprehension(
    Container container, Term element, List<Clause> clauses, int slotCount, Position position)
    implements Term {
  /** {@code for target in iterable if condition...}. */
  record Clause(Target target, Term iterable, List<Term> conditions) {}

  @Override
  public Object compute(Frame frame) {
    Generator items = new Generator("generator", new Pass(this, frame));
    return container == Container.GENERATOR
        ? items
        : Term.Display.collect(container, Values.items(items));
  }

  /** The items, each computed when it is asked for. */
  private static final class Pass implements Iterator<Object> {
    private final Comprehension comprehension;
    private final Frame frame;

    /** The loops in progress, the outermost first. */
    private final List<Iterator<Object>> loops = new ArrayList<>();

    private boolean ready;

    Pass(Comprehension comprehension, Frame outer) {
      this.comprehension = comprehension;
      this.frame = new Frame(outer, new Object[comprehension.slotCount], outer.host);
      startLoop(outer);
    }

    @Override
    public boolean hasNext() {
      while (!ready && !loops.isEmpty()) {
        if (!loops.getLast().hasNext()) {
          loops.removeLast();
        } else if (advance(comprehension.clauses.get(loops.size() - 1))) {
          ready = loops.size() == comprehension.clauses.size();
          if (!ready) {
            startLoop(frame);
          }
        }
      }
      return ready;
    }

    @Override
    public Object next() {
      if (!hasNext()) {
        throw new NoSuchElementException();
      }
      ready = false;
      return frame.evaluate(comprehension.element);
    }

    private void startLoop(Frame where) {
      Term iterable = comprehension.clauses.get(loops.size()).iterable;
      loops.add(Values.each(where.evaluate(iterable)).iterator());
    }

    /** Binds the innermost loop's next item, and says whether it passes the conditions. */
    private boolean advance(Clause clause) {
      clause.target.assign(frame, loops.getLast().next());
      for (Term condition : clause.conditions) {
        if (!frame.test(condition)) {
          return false;
        }
      }
      return true;
    }
  }
}
