package dev.fuselage.script.internal.run;

import dev.fuselage.script.internal.syntax.Expression;
import dev.fuselage.script.internal.value.Values;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;

/** The items of a comprehension, each computed when it is asked for. */
final class ComprehensionItems implements Iterator<Object> {
  private final Expression.Comprehension comprehension;
  private final Evaluator evaluator;

  /** The loops in progress, the outermost first. */
  private final List<Iterator<Object>> loops = new ArrayList<>();

  private boolean ready;

  ComprehensionItems(Expression.Comprehension comprehension, Evaluator outer) {
    this.comprehension = comprehension;
    this.evaluator = new Evaluator(outer.scope().forComprehension(), outer.host());
    startLoop(outer);
  }

  @Override
  public boolean hasNext() {
    while (!ready && !loops.isEmpty()) {
      if (!loops.getLast().hasNext()) {
        loops.removeLast();
      } else if (advance(comprehension.clauses().get(loops.size() - 1))) {
        ready = loops.size() == comprehension.clauses().size();
        if (!ready) {
          startLoop(evaluator);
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
    return evaluator.evaluate(comprehension.element());
  }

  private void startLoop(Evaluator where) {
    Expression iterable = comprehension.clauses().get(loops.size()).iterable();
    loops.add(Values.each(where.evaluate(iterable)).iterator());
  }

  /** Binds the innermost loop's next item, and says whether it passes the conditions. */
  private boolean advance(Expression.Clause clause) {
    new Assigner(evaluator).assign(clause.target(), loops.getLast().next());
    for (Expression condition : clause.conditions()) {
      if (!evaluator.test(condition)) {
        return false;
      }
    }
    return true;
  }
}
