package dev.fuselage.script.internal.run;

import dev.fuselage.script.internal.error.Position;
import dev.fuselage.script.internal.syntax.Expression;
import dev.fuselage.script.internal.syntax.Statement;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Lays statements out as steps. */
final class StepBuilder {
  private final TermBuilder terms;
  private final List<Step> steps = new ArrayList<>();
  private final Deque<OpenLoop> loops = new ArrayDeque<>();

  /**
   * A loop whose end is not known yet, and the steps that are to jump there.
   *
   * @param unbroken tells its {@code else} whether to run, so that the loop keeps a single end
   */
  private record OpenLoop(int head, List<Integer> breaks, @Nullable Variable unbroken) {}

  private StepBuilder(TermBuilder terms) {
    this.terms = terms;
  }

  static Code build(List<Statement> statements, TermBuilder terms) {
    StepBuilder builder = new StepBuilder(terms);
    builder.addAll(statements);
    return new Code(builder.steps);
  }

  private void addAll(List<Statement> statements) {
    for (Statement statement : statements) {
      add(statement, statement.position());
    }
  }

  private void add(Statement statement, Position at) {
    switch (statement) {
      case Statement.Evaluate alone -> {
        if (!(alone.value() instanceof Expression.Literal)) {
          steps.add(new Step.Evaluate(terms.term(alone.value()), at));
        }
      }
      case Statement.Assign assign -> {
        List<Target> targets = terms.targets(assign.targets());
        Term value = terms.term(assign.value());
        ArrayWrite write =
            targets.size() == 1 ? ArrayWrite.ofAssignment(targets.getFirst(), value) : null;
        steps.add(new Step.Assign(targets, value, write, at));
      }
      case Statement.Update update -> {
        Target target = terms.target(update.target());
        Term value = terms.term(update.value());
        steps.add(
            new Step.Update(
                target, update.operator(), value, ArrayWrite.ofUpdate(target, value), at));
      }
      case Statement.Delete delete -> steps.add(new Step.Delete(terms.target(delete.target()), at));
      case Statement.If conditional -> addIf(conditional);
      case Statement.While loop ->
          addLoop(null, terms.term(loop.condition()), loop.body(), loop.otherwise(), at);
      case Statement.For loop ->
          addLoop(
              terms.target(loop.target()),
              terms.term(loop.iterable()),
              loop.body(),
              loop.otherwise(),
              at);
      case Statement.Break _ -> {
        mark(loops.getLast().unbroken, false, at);
        loops.getLast().breaks.add(reserve(at));
      }
      case Statement.Continue _ -> steps.add(new Step.Jump(loops.getLast().head, at));
      case Statement.Return exit -> steps.add(new Step.Return(terms.term(exit.value()), at));
      case Statement.Import from ->
          steps.add(
              new Step.Import(from.path(), from.member(), terms.variable(from.name(), at), at));
      case Statement.ImportAll from -> steps.add(new Step.ImportAll(from.path(), at));
      case Statement.Assert check ->
          steps.add(
              new Step.Assert(terms.term(check.condition()), terms.term(check.message()), at));
      case Statement.Raise raise ->
          steps.add(new Step.Raise(raise.error() == null ? null : terms.term(raise.error()), at));
      case Statement.Try attempt -> addTry(attempt);
      case Statement.With with -> addWith(with);
    }
  }

  private void addIf(Statement.If conditional) {
    Position at = conditional.position();
    List<Statement.Branch> branches = conditional.branches();
    int[] starts = new int[branches.size() + 1];
    List<Integer> exits = new ArrayList<>();
    for (int i = 0; i < branches.size(); i++) {
      starts[i] = reserve(at);
      addAll(branches.get(i).body());
      if (i < branches.size() - 1 || !conditional.otherwise().isEmpty()) {
        exits.add(reserve(at));
      }
    }
    starts[branches.size()] = steps.size();
    addAll(conditional.otherwise());
    for (int i = 0; i < branches.size(); i++) {
      Term condition = terms.term(branches.get(i).condition());
      steps.set(starts[i], new Step.Branch(condition, starts[i + 1], steps.size(), at));
    }
    jumpHere(exits);
  }

  /** A {@code for} has a target and an iterable, and a {@code while} just a condition. */
  private void addLoop(
      @Nullable Target target,
      Term header,
      List<Statement> body,
      List<Statement> otherwise,
      Position at) {
    Variable unbroken = otherwise.isEmpty() ? null : terms.scope().hidden("unbroken", at);
    mark(unbroken, true, at);
    String title = "loop at line ".concat(Integer.toString(at.line()));
    steps.add(new Step.LoopStart(target == null ? null : header, title, at));
    Shortcut shortcut = terms.shortcuts().forLoop(at, loops.size());
    int head = reserve(at);
    int test = target == null ? reserve(at) : -1;
    loops.addLast(new OpenLoop(head, new ArrayList<>(), unbroken));
    addAll(body);
    steps.add(new Step.Jump(head, at));
    jumpHere(loops.removeLast().breaks);
    steps.set(head, new Step.LoopHead(target, steps.size(), shortcut, at));
    if (target == null) {
      steps.set(test, new Step.Branch(header, steps.size(), test + 1, at));
    }
    steps.add(new Step.LoopEnd(at));
    if (unbroken != null) {
      int branch = reserve(at);
      addAll(otherwise);
      steps.set(branch, new Step.Branch(unbroken, steps.size(), steps.size(), at));
    }
  }

  private void mark(@Nullable Variable flag, boolean value, Position at) {
    if (flag != null) {
      steps.add(new Step.Assign(List.of(flag), new Term.Constant(value, at), null, at));
    }
  }

  private void addWith(Statement.With with) {
    int start = reserve(with.position());
    addAll(with.body());
    Target target = with.target() == null ? null : terms.target(with.target());
    steps.set(
        start, new Step.With(terms.term(with.resource()), target, steps.size(), with.position()));
  }

  private void addTry(Statement.Try attempt) {
    int start = reserve(attempt.position());
    Block body = addBlock(attempt.body());
    List<Try.Handler> handlers = new ArrayList<>();
    for (Statement.Handler handler : attempt.handlers()) {
      Target target = handler.target() == null ? null : terms.target(handler.target());
      handlers.add(
          new Try.Handler(terms.term(handler.classes()), target, addBlock(handler.body())));
    }
    Block otherwise = addBlock(attempt.otherwise());
    Block cleanup = addBlock(attempt.cleanup());
    steps.set(start, new Try(body, handlers, otherwise, cleanup, attempt.position()));
  }

  private Block addBlock(List<Statement> statements) {
    int start = steps.size();
    addAll(statements);
    return new Block(start, steps.size());
  }

  /** Holds a place for a step that needs to know where later ones are. */
  private int reserve(Position at) {
    steps.add(new Step.Jump(steps.size() + 1, at));
    return steps.size() - 1;
  }

  private void jumpHere(List<Integer> reserved) {
    for (int number : reserved) {
      steps.set(number, new Step.Jump(steps.size(), steps.get(number).position()));
    }
  }
}
