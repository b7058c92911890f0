package dev.fuselage.internal.runtime;

import dev.fuselage.error.EvaluationInterruptedException;
import dev.fuselage.error.MemoryLimitException;
import dev.fuselage.internal.graph.Definition;
import dev.fuselage.internal.graph.Graph;
import dev.fuselage.internal.graph.Narrowing;
import dev.fuselage.internal.graph.Node;
import dev.fuselage.internal.memory.Buffer;
import dev.fuselage.internal.memory.Threshold;
import dev.fuselage.internal.plan.Schedule;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Evaluates nodes: when asked to, and when a lazy graph has grown too large. */
public final class Evaluator {
  private static final int MAX_DEPTH = Threshold.GRAPH_DEPTH.intValue();

  private static final int CHEAPER_THAN_MEASURING = 1024;

  private static final long MAX_KEPT_BYTES = Threshold.GRAPH_BYTES.value();

  private Evaluator() {}

  /** Stores the elements of {@code roots}, sharing loops among them where that is possible. */
  public static void evaluate(List<Node> roots, Backend backend) {
    if (areEvaluated(roots)) {
      return;
    }
    List<Node> pending = pending(roots);
    if (backend.shortLoops() instanceof ShortLoops loops) {
      if (Thread.currentThread().isInterrupted()) {
        throw new EvaluationInterruptedException();
      }
      ShortEvaluation shortWay = new ShortEvaluation(loops);
      for (Node root : pending) {
        shortWay.evaluate(root);
      }
      pending = pending(pending);
    }
    if (pending.isEmpty()) {
      return;
    }
    Graph graph = new Graph(pending);
    List<Node> glimpsed = Glimpses.worthStoring(graph, pending);
    for (Node node : glimpsed) {
      try {
        evaluate(List.of(node), backend);
      } catch (MemoryLimitException tooLarge) {
        node.forgetLooks(); // each look still computes its own elements
      }
    }
    planAndRun(
        Narrowing.of(glimpsed.isEmpty() ? graph : new Graph(pending), pending), pending, backend);
  }

  /** The buffer of a node, which is evaluated if need be; null once a write has replaced it. */
  public static @Nullable Buffer bufferOf(Node node, Backend backend) {
    if (!node.isEvaluated()) {
      evaluate(List.of(node), backend);
    }
    return node.definition() instanceof Definition.Stored(Buffer buffer) ? buffer : null;
  }

  /**
   * Whether a new node should be evaluated now, to bound the graph's depth or what it keeps alive.
   */
  public static boolean isOvergrown(Node node) {
    if (node.isSymbolic()) {
      return false;
    }
    // Evaluating frees the inputs only at the price of the result, so they must outweigh it well.
    long bound = Math.max(MAX_KEPT_BYTES, 4 * Math.min(node.byteSize(), Long.MAX_VALUE / 4));
    return (node.depth() > MAX_DEPTH && node.byteSize() <= 2 * MAX_KEPT_BYTES)
        || (node.keptBytes() > bound
            && (node.size() <= CHEAPER_THAN_MEASURING || node.measureKeptBytes() > bound));
  }

  /** Plans {@code roots} without running anything. */
  public static Execution prepare(List<Node> roots, Backend backend) {
    List<Node> pending = roots.stream().filter(root -> !root.isEvaluated()).distinct().toList();
    return new Execution(backend.plan(Narrowing.graphOf(pending), pending, false), backend);
  }

  /** Lets the nodes that a finished run stored on the way keep their elements. */
  public static void keepIntermediates(Graph graph, Execution execution, Execution.Run run) {
    for (Schedule.Slot slot : execution.schedule().slots()) {
      if (slot.role() == Schedule.Role.KEPT) {
        slot.node().publish(run.resultOf(slot.node()));
      }
    }
    graph.nodes().forEach(Node::markComputed);
  }

  private static void planAndRun(Graph graph, List<Node> roots, Backend backend) {
    RecentPlans.Plan plan = RecentPlans.prepare(graph, roots, backend);
    Execution.Run run = plan.newRun();
    run.execute();
    keepIntermediates(graph, plan.execution(), run);
    for (Node root : roots) {
      if (!root.isEvaluated()) {
        root.publish(run.resultOf(root));
      }
    }
  }

  private static boolean areEvaluated(List<Node> roots) {
    for (int i = 0; i < roots.size(); i++) {
      if (!roots.get(i).isEvaluated()) {
        return false;
      }
    }
    return true;
  }

  private static List<Node> pending(List<Node> roots) {
    List<Node> pending = new ArrayList<>(roots.size());
    for (Node root : roots) {
      if (root.isSymbolic()) {
        throw new NoValuesException();
      }
      if (!root.isEvaluated()) {
        pending.add(root);
      }
    }
    return pending;
  }
}
