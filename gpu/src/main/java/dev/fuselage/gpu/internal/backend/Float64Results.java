package dev.fuselage.gpu.internal.backend;

import dev.fuselage.error.DeviceException;
import dev.fuselage.gpu.internal.driver.Capabilities;
import dev.fuselage.internal.graph.Definition;
import dev.fuselage.internal.graph.Node;
import dev.fuselage.internal.scalar.Operation;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.ScalarType;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * Refuses to compute float64 results on a device without float64. Emulation is there for the odd
 * step towards a narrower result, and a whole program in it would be slow in secret.
 */
final class Float64Results {
  private Float64Results() {}

  /** Copies and casts are let through, as {@code toDoubleArray} makes them of any array. */
  static void refuse(List<Node> results, Capabilities device) {
    Set<Node> seen = new HashSet<>();
    Deque<Node> waiting = new ArrayDeque<>(results);
    while (!waiting.isEmpty()) {
      Node node = waiting.pop();
      if (node.element().types().contains(ScalarType.F64) && !isCheck(node) && seen.add(node)) {
        Definition definition = node.definition();
        if (!onlyMoves(definition)) {
          throw new DeviceException(
              device.name()
                  + " has no float64 (cl_khr_fp64), which this result needs; cast it to float32"
                  + " with astype, or use Device.cpu()");
        }
        definition.reads().forEach(read -> waiting.push(read.node()));
      }
    }
  }

  /** Operations evaluate checks of their parameters for themselves, whatever their result is. */
  private static boolean isCheck(Node node) {
    return node.definition() instanceof Definition.Map map
        && map.hasEffect()
        && map.function().results().stream()
            .allMatch(
                result ->
                    map.function().instruction(result).operation() instanceof Operation.Parameter);
  }

  private static boolean onlyMoves(Definition definition) {
    return definition instanceof Definition.Source
        || definition instanceof Definition.Assemble
        || (definition instanceof Definition.Map map && isCast(map.function()));
  }

  private static boolean isCast(ScalarFunction function) {
    List<ScalarType> to = function.resultTypes();
    return function.parameters().size() == to.size()
        && function.equals(
            ScalarFunction.of(
                function.parameters(),
                (_, x) ->
                    IntStream.range(0, to.size()).mapToObj(i -> x.get(i).to(to.get(i))).toList()));
  }
}
