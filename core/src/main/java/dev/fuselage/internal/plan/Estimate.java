package dev.fuselage.internal.plan;

import dev.fuselage.internal.graph.Definition;
import dev.fuselage.internal.graph.Graph;
import dev.fuselage.internal.graph.Node;
import dev.fuselage.internal.graph.View;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Objects;

/**
 * What the planner knows of a node from its inputs.
 *
 * @param level the most nodes on one path to it that must finish before their readers start. Nodes
 *     of one level never wait for each other, so they may share a loop.
 * @param cost of computing one element from stored nodes, counting shared work each time
 * @param footprint the bytes of the largest stored node that it is computed from
 */
record Estimate(int level, long cost, long footprint) {
  private static final long MAX_COST = 1 << 20;

  static Map<Node, Estimate> of(Graph graph) {
    Map<Node, Estimate> estimates = new IdentityHashMap<>();
    for (Node node : graph.nodes()) {
      Definition definition = graph.definitionOf(node);
      int level = 0;
      long cost = definition instanceof Definition.Map map ? map.function().cost() : 0;
      long footprint = 0;
      for (View view : definition.reads()) {
        Estimate input = Objects.requireNonNull(estimates.get(view.node()));
        switch (graph.definitionOf(view.node())) {
          case Definition.Constant _, Definition.Positions _ -> {}
          case Definition.Source _ -> footprint = Math.max(footprint, view.node().byteSize());
          case Definition.Map _ -> {
            level = Math.max(level, input.level);
            cost = Math.min(cost + input.cost, MAX_COST);
            footprint = Math.max(footprint, input.footprint);
          }
          default -> {
            level = Math.max(level, input.level + 1);
            footprint = Math.max(footprint, view.node().byteSize());
          }
        }
      }
      estimates.put(node, new Estimate(level, cost, footprint));
    }
    return estimates;
  }
}
