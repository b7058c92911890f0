package dev.fuselage.script.internal.compile;

import dev.fuselage.internal.element.Lease;
import dev.fuselage.script.internal.error.Position;
import dev.fuselage.script.internal.run.Code;
import dev.fuselage.script.internal.run.Frame;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * A loop for one set of types: the conditions under which it applies, and its code or a refusal.
 */
final class Variant {
  private final List<Assumption> assumptions;
  private final List<Input> inputs;
  private final List<Type> types;
  private final @Nullable Handover handover;

  /** Why it has no code, or why its code could not be entered when that was last tried. */
  private volatile String obstacle;

  private volatile boolean hasRun;

  /** The line of the last step that failed a check, or 0. */
  private volatile int failedLine;

  /**
   * How compiled code ended.
   *
   * @param next the step that the interpreter is to do
   * @param failed whether that step failed a check
   */
  record Outcome(int next, long passes, boolean failed) {}

  private Variant(
      List<Assumption> assumptions,
      List<Input> inputs,
      List<Type> types,
      @Nullable Handover handover,
      String obstacle) {
    this.assumptions = assumptions;
    this.inputs = inputs;
    this.types = types;
    this.handover = handover;
    this.obstacle = obstacle;
  }

  /** The variant for the values that the frame has now, at the loop's head. */
  static Variant compile(Frame frame, Code code, int head) {
    Graph graph = new Graph(frame);
    List<Input> inputs = new ArrayList<>();
    List<Type> types = new ArrayList<>();
    try {
      StepLowering.lowerLoop(graph, code, head);
      Liveness liveness = new Liveness(graph);
      int arrays = 0;
      for (Input input : graph.inputs()) {
        if (liveness.before(0).get(input.register())) {
          inputs.add(input);
          types.add(Type.of(input.read(frame), arrays));
          arrays += types.getLast() instanceof Type.View ? 1 : 0;
        }
      }
      Routine routine = Specializer.specialize(graph, liveness, inputs, types);
      Handover handover = new Handover(code, graph, routine, LoopWriter.compile(routine));
      return new Variant(graph.assumptions(), inputs, types, handover, "");
    } catch (Refusal refusal) {
      return new Variant(graph.assumptions(), inputs, types, null, refusal.explanation());
    }
  }

  boolean suits(Frame frame) {
    for (int i = 0; i < assumptions.size(); i++) {
      if (!assumptions.get(i).holds(frame)) {
        return false;
      }
    }
    for (int i = 0; i < inputs.size(); i++) {
      if (!types.get(i).matches(inputs.get(i).read(frame))) {
        return false;
      }
    }
    return true;
  }

  /** Runs the loop of a frame that it suits, or gives null and changes nothing. */
  @Nullable Outcome run(Frame frame) {
    if (handover == null) {
      return null;
    }
    try {
      Outcome outcome = handover.run(frame);
      if (!hasRun) {
        hasRun = true;
      }
      if (outcome.failed) {
        failedLine = handover.lineOf(outcome.next);
      }
      return outcome;
    } catch (Lease.Refused refused) {
      obstacle = String.valueOf(refused.getMessage());
      return null;
    }
  }

  Verdict verdict(Position position) {
    if (handover == null || !hasRun) {
      return new Verdict(position, false, ": " + obstacle);
    }
    StringJoiner variables = new StringJoiner(", ", " for ", "").setEmptyValue("");
    for (int i = 0; i < inputs.size(); i++) {
      if (inputs.get(i) instanceof Input.OfVariable input) {
        variables.add(input.variable().name() + ": " + types.get(i));
      }
    }
    StringBuilder detail = new StringBuilder(variables.toString());
    for (String note : handover.notes()) {
      detail.append("; interpreted where ").append(note);
    }
    if (failedLine > 0) {
      detail
          .append("; line ")
          .append(failedLine)
          .append(" was handed back for an error, a rare value or a long array");
    }
    return new Verdict(position, true, detail.toString());
  }
}
