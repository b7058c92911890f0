package dev.fuselage.internal.plan;

import dev.fuselage.internal.graph.Algorithm;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.memory.Shapes;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.ScalarType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** A stable sort of positions by a comparison, as loops that any back end can run. */
public final class MergeSort {
  private MergeSort() {}

  /**
   * The loops, in order: one that copies the keys, passes of {@link MergeStep} between two copies,
   * and one that writes the call's output.
   *
   * @param longestSegment the most elements that one index of a pass merges
   * @param scratch gives new dense memory of the output's shape
   */
  public static List<Kernel.Loop> loops(
      Kernel.Call call,
      Algorithm.ArgsortBy sort,
      long longestSegment,
      Function<ScalarType, Access> scratch) {
    long[] shape = call.output().layout().shape();
    List<Access> reads = call.reads();
    int tablesFrom = reads.size() - sort.tableCount();
    int keyCount = tablesFrom - sort.argumentCount();
    long length = shape[shape.length - 1];
    Input place = new Input.Position(Layout.dense(new long[] {length}, 1).broadcastTo(shape));
    Producer fields =
        Producer.copying(shape, Lists.concat(reads.subList(0, keyCount), List.of(place)));
    List<ScalarType> types = fields.function().resultTypes();
    List<Access> source = types.stream().map(scratch).toList();
    List<Access> target = types.stream().map(scratch).toList();
    List<Kernel.Loop> loops = new ArrayList<>(List.of(new Kernel.Loop(fields, source, null)));
    ScalarFunction step = MergeStep.of(sort, types);
    for (long width = 1; width < length; width *= 2) {
      long segment = Math.min(2 * width, longestSegment);
      long[] segments = {Shapes.size(shape) / length, Math.ceilDiv(length, segment)};
      List<Input> inputs =
          Lists.concat(
              List.of(
                  new Input.Position(new Layout(segments, new long[] {1, 0}, 0)),
                  new Input.Position(new Layout(segments, new long[] {0, 1}, 0)),
                  new Input.Scalar(ScalarType.I64, length),
                  new Input.Scalar(ScalarType.I64, width),
                  new Input.Scalar(ScalarType.I64, segment)),
              Access.relaid(
                  reads.subList(keyCount, tablesFrom), layout -> layout.broadcastTo(segments)));
      List<Access> tables =
          Lists.concat(reads.subList(tablesFrom, reads.size()), Lists.concat(source, target));
      loops.add(
          new Kernel.Loop(
              new Producer(Layout.dense(segments, 1), step, inputs, tables), List.of(), null));
      List<Access> merged = target;
      target = source;
      source = merged;
    }
    loops.add(
        new Kernel.Loop(
            Producer.copying(shape, List.of(source.getLast())), List.of(call.output()), null));
    return loops;
  }
}
