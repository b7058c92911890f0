package dev.fuselage.script.internal.compile;

import static java.util.Objects.requireNonNull;

import dev.fuselage.script.internal.run.Code;
import dev.fuselage.script.internal.run.Step;
import dev.fuselage.script.internal.run.Term;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Lowers the steps of a loop, or of a function that it calls. */
final class StepLowering {
  private final Activation activation;
  private final Graph graph;
  private final TermLowering terms;
  private final WalkLowering walks;
  private final AssignmentLowering assignments;
  private final Code code;
  private final Map<Integer, Instruction.Mark> marks = new HashMap<>();
  private final Map<Integer, Walk> walksByHead = new HashMap<>();

  /** The head of the loop that is being compiled, or -1 in a function. */
  private final int outermostHead;

  private StepLowering(Activation activation, Code code, int outermostHead) {
    this.activation = activation;
    this.graph = activation.graph();
    this.terms = new TermLowering(activation);
    this.walks = new WalkLowering(activation);
    this.assignments = new AssignmentLowering(activation);
    this.code = code;
    this.outermostHead = outermostHead;
  }

  /** Fills an empty graph with the loop whose head the graph's frame is at. */
  static void lowerLoop(Graph graph, Code code, int head) {
    Step.LoopHead loop = (Step.LoopHead) code.step(head);
    StepLowering lowering = new StepLowering(new Activation(graph, null), code, head);
    lowering.walksByHead.put(head, lowering.walks.resume(loop, head));
    lowering.lowerRange(head, loop.end());
    graph.add(new Instruction.Begin(loop.end()));
    graph.add(new Instruction.Leave());
    graph.checkAssumptions();
  }

  /** Adds the body of an inlined call. One that returns None is left to the interpreter. */
  static void lowerFunction(Activation activation, Code body) {
    new StepLowering(activation, body, -1).lowerRange(0, body.size());
    activation.graph().add(new Instruction.Leave());
  }

  private void lowerRange(int from, int to) {
    Graph.SourceLine outside = graph.source();
    int guardedUntil = from;
    for (int number = from; number < to; ) {
      Step step = code.step(number);
      boolean isRegular = number >= guardedUntil;
      graph.moveTo(new Graph.SourceLine(step.position().line(), outside.isRegular() && isRegular));
      graph.bind(mark(number));
      number = lowerOrLeave(step, number, isRegular);
      if (step instanceof Step.Branch branch) {
        guardedUntil = Math.max(guardedUntil, branch.join());
      }
    }
    graph.moveTo(outside);
    graph.bind(mark(to));
  }

  /** Gives the next step that needs lowering. */
  private int lowerOrLeave(Step step, int number, boolean isRegular) {
    if (activation.call() == null) {
      graph.add(new Instruction.Begin(number));
    }
    Graph.SourceLine source = graph.source();
    int instructions = graph.instructions().size();
    int temporaries = graph.temporariesInUse();
    try {
      lower(step, number);
      return number + 1;
    } catch (Refusal refusal) {
      refusal.at(source.line());
      if (isRegular) {
        throw refusal;
      }
      graph.notes().add(refusal.explanation());
      graph.truncate(instructions);
      graph.moveTo(source);
      graph.add(new Instruction.Leave());
      return afterRefused(step, number);
    } finally {
      graph.releaseTemporaries(temporaries);
    }
  }

  /**
   * Nothing inside a loop, a {@code with} or a {@code try} can be reached once its first step
   * leaves.
   */
  private int afterRefused(Step step, int number) {
    if (step instanceof Step.LoopStart) {
      return ((Step.LoopHead) code.step(number + 1)).end() + 1;
    }
    return step instanceof Step.Enclosing enclosing ? enclosing.end() : number + 1;
  }

  private void lower(Step step, int number) {
    switch (step) {
      case Step.Assign assign -> assignments.assign(assign.targets(), assign.value());
      case Step.Update update ->
          assignments.update(update.target(), update.operator(), update.value());
      case Step.Evaluate alone -> graph.compute(Rules.SAME, terms.lower(alone.value()));
      case Step.Branch branch -> terms.jumpIf(branch.condition(), false, mark(branch.otherwise()));
      case Step.Jump jump -> graph.add(new Instruction.Goto(mark(jump.to())));
      case Step.LoopStart start -> {
        int end = ((Step.LoopHead) code.step(number + 1)).end();
        walksByHead.put(number + 1, walks.start(start.iterable(), number + 1, end));
      }
      case Step.LoopHead head ->
          walks.advance(
              requireNonNull(walksByHead.get(number)),
              head.target(),
              mark(head.end()),
              number == outermostHead);
      case Step.LoopEnd _ -> {}
      case Step.Return exit -> lowerReturn(exit.value());
      case Step.Assert check -> {
        terms.jumpIf(check.condition(), true, mark(number + 1));
        graph.add(new Instruction.Leave());
      }
      case Step.Raise _ -> graph.add(new Instruction.Leave());
      default -> throw new Refusal("has a 'del', an 'import', a 'try' or a 'with'");
    }
  }

  private void lowerReturn(Term value) {
    if (!(activation.call() instanceof Activation.Inlined call)) {
      graph.add(new Instruction.Leave());
      return;
    }
    List<Operand> values =
        call.isUnpacked()
            ? terms.lowerItems(value, call.results().size())
            : List.of(terms.lower(value));
    for (int i = 0; i < values.size(); i++) {
      graph.move(call.results().get(i), values.get(i));
    }
    graph.add(new Instruction.Goto(call.end()));
  }

  private Instruction.Mark mark(int step) {
    marks.putIfAbsent(step, new Instruction.Mark());
    return requireNonNull(marks.get(step));
  }
}
