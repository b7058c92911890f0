package dev.fuselage.internal.cpu;

import dev.fuselage.internal.cpu.code.Pipeline;
import dev.fuselage.internal.graph.Algorithm;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.memory.Shapes;
import dev.fuselage.internal.plan.Access;
import dev.fuselage.internal.plan.Input;
import dev.fuselage.internal.plan.Kernel;
import dev.fuselage.internal.plan.Producer;
import dev.fuselage.internal.runtime.Binding;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.ScalarType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the stable order of rows of tuples, by passes of {@link MergeStep} between two copies. */
final class ComparatorSort implements CpuKernel {
  private static final long LONGEST_SEGMENT = 1024;

  private final int firstSlot;
  private final long[] shape;
  private final List<ScalarType> types = new ArrayList<>();
  private final List<MapLoop> passes = new ArrayList<>();

  ComparatorSort(Kernel.Call call, Algorithm.ArgsortBy sort) {
    this.firstSlot = Scratch.firstFreeSlot(call);
    this.shape = call.output().layout().shape();
    List<Access> reads = call.reads();
    int tablesFrom = reads.size() - sort.tableCount();
    int keyCount = tablesFrom - sort.argumentCount();
    long length = shape[shape.length - 1];
    Input place = new Input.Position(Layout.dense(new long[] {length}, 1).broadcastTo(shape));
    List<Input> fields = Tuples.concat(reads.subList(0, keyCount), List.of(place));
    fields.forEach(field -> types.add(field.type()));
    passes.add(MapLoop.of(Producers.copying(shape, fields), copy(0)));
    ScalarFunction step = MergeStep.of(sort, types);
    int side = 0;
    for (long width = 1; width < length; width *= 2, side = 1 - side) {
      long segment = Math.min(2 * width, LONGEST_SEGMENT);
      long[] segments = {Shapes.size(shape) / length, Math.ceilDiv(length, segment)};
      List<Input> inputs =
          new ArrayList<>(
              List.of(
                  new Input.Position(new Layout(segments, new long[] {1, 0}, 0)),
                  new Input.Position(new Layout(segments, new long[] {0, 1}, 0)),
                  new Input.Scalar(ScalarType.I64, length),
                  new Input.Scalar(ScalarType.I64, width),
                  new Input.Scalar(ScalarType.I64, segment)));
      inputs.addAll(
          Access.relaid(
              reads.subList(keyCount, tablesFrom), layout -> layout.broadcastTo(segments)));
      List<Access> tables =
          Tuples.concat(
              reads.subList(tablesFrom, reads.size()), Tuples.concat(copy(side), copy(1 - side)));
      passes.add(
          MapLoop.of(new Producer(Layout.dense(segments, 1), step, inputs, tables), List.of()));
    }
    passes.add(
        MapLoop.of(
            Producers.copying(shape, List.of(copy(side).getLast())), List.of(call.output())));
  }

  @Override
  public void run(@Nullable Binding[] slots, CpuContext context) {
    try (Scratch scratch = new Scratch(slots, firstSlot, 2 * types.size())) {
      for (Access field : Tuples.concat(copy(0), copy(1))) {
        scratch.allocate(field.slot(), field.type(), Shapes.size(shape));
      }
      passes.forEach(pass -> pass.run(scratch.slots(), context));
    }
  }

  @Override
  public List<Pipeline> pipelines() {
    return passes.get(1).pipelines();
  }

  @Override
  public String strategy() {
    return "a merge sort of " + (passes.size() - 2) + " passes";
  }

  private List<Access> copy(int side) {
    List<Access> fields = new ArrayList<>();
    for (ScalarType type : types) {
      fields.add(
          new Access(
              firstSlot + side * types.size() + fields.size(),
              type,
              Layout.dense(shape, type.byteSize())));
    }
    return fields;
  }
}
