package dev.fuselage.script.internal.compile;

import static java.util.Objects.requireNonNull;

import dev.fuselage.internal.element.ElementType;
import dev.fuselage.script.internal.builtin.Builtins;
import dev.fuselage.script.internal.compile.Input.OfCursor.Part;
import dev.fuselage.script.internal.run.Invocation;
import dev.fuselage.script.internal.run.Step;
import dev.fuselage.script.internal.run.Target;
import dev.fuselage.script.internal.run.Term;
import dev.fuselage.script.internal.value.Operator;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Lowers the start and the head of a loop. It mirrors {@link Columns} and {@link Cursor}. */
final class WalkLowering {
  private static final Operand ZERO = Operand.Constant.of(0);
  private static final Operand ONE = Operand.Constant.of(1);
  private static final String OTHER_ITERABLE = "loops over something other than ranges and arrays";

  private final Activation activation;
  private final Graph graph;
  private final TermLowering terms;
  private final Callees callees;

  /** Items by position, as in {@link Columns}. */
  private record Source(List<Walk.Column> columns, Operand length, boolean givesTuples) {}

  WalkLowering(Activation activation) {
    this.activation = activation;
    this.graph = activation.graph();
    this.terms = new TermLowering(activation);
    this.callees = new Callees(activation);
  }

  /** The walk of the loop that the interpreter is in the middle of. */
  Walk resume(Step.LoopHead loop, int head) {
    Assumption.Walking walking = Assumption.Walking.of(graph.frame().cursor().columns());
    graph.assume(walking);
    if (loop.target() != null && walking.kinds().isEmpty()) {
      throw new Refusal(OTHER_ITERABLE);
    }
    List<Walk.Column> columns = new ArrayList<>();
    for (Assumption.Walking.Kind kind : walking.kinds()) {
      int column = columns.size();
      columns.add(
          kind == Assumption.Walking.Kind.ROWS
              ? new Walk.Rows(graph.cursorPart(Part.ARRAY, column))
              : new Walk.Counter(
                  graph.cursorPart(Part.START, column),
                  kind == Assumption.Walking.Kind.STEPPED
                      ? graph.cursorPart(Part.STEP, column)
                      : ONE));
    }
    Operand.Register position = graph.cursorPart(Part.POSITION, 0);
    Operand length = columns.isEmpty() ? null : graph.cursorPart(Part.STOP, 0);
    graph.keep(position);
    return noted(new Walk(head, loop.end(), position, length, columns, walking.givesTuples()));
  }

  /** Begins a loop inside compiled code. A {@code while} has no iterable. */
  Walk start(@Nullable Term iterable, int head, int end) {
    if (iterable == null) {
      return noted(new Walk(head, end, held(ZERO), null, List.of(), false));
    }
    graph.add(new Instruction.Pause());
    Source source = source(iterable);
    leaveUnless(
        graph.compute(
            Rules.of(Operator.LESS_EQUAL),
            source.length,
            Operand.Constant.of(Instruction.Pause.PASSES)));
    graph.add(new Instruction.Count(source.length));
    return noted(
        new Walk(
            head, end, held(ZERO), lasting(source.length), source.columns, source.givesTuples));
  }

  /**
   * Assigns the next item, or jumps to the end. Whether the outermost loop has ended or is only to
   * pause is for the interpreter to say.
   */
  void advance(Walk walk, @Nullable Target target, Instruction.Mark end, boolean isOutermost) {
    if (target == null) {
      graph.add(new Instruction.Pause());
      graph.add(new Instruction.Count(ONE));
    } else {
      Operand more =
          graph.compute(Rules.of(Operator.LESS), walk.position(), requireNonNull(walk.length()));
      if (isOutermost) {
        leaveUnless(more);
      } else {
        graph.add(new Instruction.Branch(more, false, end));
      }
      List<Operand> items = new ArrayList<>();
      for (Walk.Column column : walk.columns()) {
        items.add(item(column, walk.position()));
      }
      AssignmentLowering assignments = new AssignmentLowering(activation);
      if (walk.givesTuples()) {
        assignments.assignItems(target, items);
      } else {
        assignments.assignValue(target, items.getFirst());
      }
    }
    if (target != null || isOutermost) {
      graph.move(walk.position(), graph.compute(Rules.MULTIPLY_ADD, walk.position(), ONE, ONE));
    }
  }

  private void leaveUnless(Operand condition) {
    Instruction.Mark goOn = new Instruction.Mark();
    graph.add(new Instruction.Branch(condition, true, goOn));
    graph.add(new Instruction.Leave());
    graph.bind(goOn);
  }

  private Operand item(Walk.Column column, Operand position) {
    return column instanceof Walk.Counter(Operand start, Operand step)
        ? graph.compute(Rules.MULTIPLY_ADD, start, position, step)
        : terms.item(((Walk.Rows) column).array(), position);
  }

  private Source source(Term iterable) {
    if (iterable instanceof Invocation call
        && call.keywords().isEmpty()
        && Builtins.nameOf(callees.known(call.callee())) instanceof String name) {
      List<Term> arguments = call.positional();
      int count = arguments.size();
      if (name.equals("range") && count >= 1 && count <= 3) {
        return range(arguments);
      }
      if (name.equals("reversed") && count == 1) {
        return reversed(single(arguments.getFirst()));
      }
      if (name.equals("enumerate") && (count == 1 || count == 2)) {
        return enumerate(arguments);
      }
      if (name.equals("zip") && count > 0) {
        return zip(arguments);
      }
    }
    Operand.Register array = held(terms.lower(iterable));
    return new Source(
        List.of(new Walk.Rows(array)), graph.compute(Rules.EXTENT, array, ZERO), false);
  }

  private Source single(Term iterable) {
    Source source = source(iterable);
    if (source.givesTuples) {
      throw new Refusal("loops over nested tuples");
    }
    return source;
  }

  private Source range(List<Term> arguments) {
    Operand start = arguments.size() == 1 ? ZERO : whole(arguments.getFirst());
    Operand stop =
        graph.compute(Rules.WHOLE, terms.lower(arguments.get(arguments.size() == 1 ? 0 : 1)));
    Operand step = arguments.size() == 3 ? whole(arguments.get(2)) : ONE;
    Operand length = graph.compute(Rules.RANGE_LENGTH, start, stop, step);
    return new Source(List.of(new Walk.Counter(start, step)), length, false);
  }

  private Source reversed(Source forward) {
    if (!(forward.columns.getFirst() instanceof Walk.Counter(Operand start, Operand step))) {
      throw new Refusal("loops over a reversed array");
    }
    Operand back = lasting(graph.compute(Rules.MULTIPLY_ADD, ZERO, step, Operand.Constant.of(-1)));
    Operand beyond = graph.compute(Rules.MULTIPLY_ADD, start, forward.length, step);
    Operand last = lasting(graph.compute(Rules.MULTIPLY_ADD, beyond, back, ONE));
    return new Source(List.of(new Walk.Counter(last, back)), forward.length, false);
  }

  private Source enumerate(List<Term> arguments) {
    Source items = single(arguments.getFirst());
    Operand start = ZERO;
    if (arguments.size() == 2) {
      start = whole(arguments.getLast());
      graph.compute(Rules.of(Operator.ADD), start, items.length); // the counter is not checked
    }
    return new Source(
        List.of(new Walk.Counter(start, ONE), items.columns.getFirst()), items.length, true);
  }

  private Source zip(List<Term> iterables) {
    List<Walk.Column> columns = new ArrayList<>();
    Operand length = Operand.Constant.of(Long.MAX_VALUE);
    for (Term iterable : iterables) {
      Source one = single(iterable);
      columns.add(one.columns.getFirst());
      length = graph.compute(Rules.SHORTER, length, one.length);
    }
    return new Source(columns, length, true);
  }

  /** An argument as a Python int that lasts. */
  private Operand whole(Term term) {
    Operand given = terms.lower(term);
    boolean isInt =
        given instanceof Operand.Constant constant && constant.type() == ElementType.PLAIN_INT;
    return isInt ? given : held(graph.compute(Rules.WHOLE, given));
  }

  private Operand lasting(Operand value) {
    return value instanceof Operand.Constant ? value : held(value);
  }

  /** A copy that nothing in the loop's body changes. */
  private Operand.Register held(Operand value) {
    Operand.Register copy = graph.newRegister();
    graph.move(copy, value);
    if (activation.call() == null) {
      graph.keep(copy);
    }
    return copy;
  }

  private Walk noted(Walk walk) {
    if (activation.call() == null) {
      graph.registers().walks().add(walk);
    }
    return walk;
  }
}
