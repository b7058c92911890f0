package dev.fuselage.internal.transform.batch;

import dev.fuselage.NdArray;
import dev.fuselage.internal.graph.Algorithm;
import dev.fuselage.internal.graph.Custom;
import dev.fuselage.internal.graph.Definition;
import dev.fuselage.internal.graph.Factorisation;
import dev.fuselage.internal.graph.Fourier;
import dev.fuselage.internal.graph.Iteration;
import dev.fuselage.internal.graph.Node;
import dev.fuselage.internal.graph.Recurrence;
import dev.fuselage.internal.graph.View;
import dev.fuselage.internal.memory.Element;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.plan.Lists;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.ScalarType;
import dev.fuselage.internal.scalar.Value;
import java.util.ArrayList;
import java.util.List;

/** Batches one call. Nearly every algorithm takes leading axes already. */
final class Calls {
  private final Batch batch;
  private final Node node;
  private final Definition.Call call;
  private final List<View> reads;

  /** The fields of one of a call's results, whose first element starts at {@code place}. */
  record Result(Element element, Layout place) {}

  Calls(Batch batch, Node node, Definition.Call call) {
    this.batch = batch;
    this.node = node;
    this.call = call;
    this.reads = call.reads();
  }

  Examples examples() {
    return switch (call.algorithm()) {
      case Algorithm.Sort _, Algorithm.Argsort _, Algorithm.Select _ -> withFirstAxis();
      case Algorithm.Partition partition -> partition(partition);
      case Algorithm.ArgsortBy sort -> argsortBy(sort);
      case Algorithm.Matmul _ -> product();
      case Fourier(Fourier.Kind kind, int axis, Fourier.Divisor divisor) ->
          called(new Fourier(kind, axis + 1, divisor), batch.views(reads));
      case Iteration loop -> new Examples(node, new BatchedLoop(batch, call, loop).parts());
      case Custom custom -> called(custom.batched(), batch.views(reads), resultsOf(custom));
      case Recurrence recurrence -> recurrence(recurrence);
      case Factorisation work ->
          SharedMatrix.solve(batch, work, reads, results()) instanceof List<Examples.Part> parts
              ? new Examples(node, parts)
              : withFirstAxis();
    };
  }

  /** The same algorithm, with a first axis on every operand and result. */
  private Examples withFirstAxis() {
    return called(call.algorithm(), batch.views(reads));
  }

  /** The call of an algorithm whose results are this one's, each with a first axis. */
  private Examples called(Algorithm algorithm, List<View> operands) {
    return called(algorithm, operands, results());
  }

  private Examples called(Algorithm algorithm, List<View> operands, List<Result> results) {
    List<Layout> places = new ArrayList<>();
    List<Definition.Output> outputs = new ArrayList<>();
    for (Result result : results) {
      long[] shape = FirstAxis.added(result.place().shape(), batch.count());
      Layout place =
          Layout.dense(shape, result.element().byteSize())
              .shifted(result.place().offset() * batch.count());
      places.add(place);
      for (Element.Field field : result.element().fields()) {
        outputs.add(new Definition.Output(field.type(), place.shifted(field.offset())));
      }
    }
    Node all =
        Examples.nodeFor(node, batch.count(), new Definition.Call(algorithm, operands, outputs));
    List<Examples.Part> parts = new ArrayList<>();
    for (Result result : results) {
      parts.add(
          new Examples.Part(
              result.place().offset(), result.element(), all, places.get(parts.size())));
    }
    return new Examples(node, parts);
  }

  /** These may have no axis, and so no stride that tells which fields belong together. */
  private List<Result> resultsOf(Custom custom) {
    return custom.byResult(call.outputs()).stream()
        .map(
            fields ->
                new Result(
                    Element.of(fields.stream().map(Definition.Output::type).toList()),
                    fields.getFirst().place()))
        .toList();
  }

  /** A result is dense, so its last stride is the size of its element, which holds its fields. */
  private List<Result> results() {
    List<Result> results = new ArrayList<>();
    List<Definition.Output> outputs = call.outputs();
    for (int next = 0; next < outputs.size(); ) {
      Definition.Output first = outputs.get(next);
      Layout place = first.place();
      long size = place.rank() == 0 ? first.type().byteSize() : place.stride(place.rank() - 1);
      List<Element.Field> fields = new ArrayList<>();
      for (long used = 0; used < size && next < outputs.size(); next++) {
        Definition.Output output = outputs.get(next);
        long offset = output.place().offset() - place.offset();
        if (offset >= size) {
          break;
        }
        fields.add(new Element.Field(output.type(), offset));
        used = offset + output.type().byteSize();
      }
      results.add(new Result(new Element(fields, size), place));
    }
    return results;
  }

  /** The ranks are one list for all rows. If they vary, a whole sort puts each in its place. */
  private Examples partition(Algorithm.Partition partition) {
    View rows = batch.view(reads.getFirst());
    if (!batch.varies(reads.getLast())) {
      return called(partition, List.of(rows, reads.getLast()));
    }
    return called(
        partition.wantsPositions() ? new Algorithm.Argsort() : new Algorithm.Sort(), List.of(rows));
  }

  /** What varies with the example travels in the tuples: the arguments, and the tables' shifts. */
  private Examples argsortBy(Algorithm.ArgsortBy sort) {
    int firstTable = reads.size() - sort.tableCount();
    int fields = firstTable - sort.argumentCount();
    long[] shape = reads.getFirst().layout().shape();
    List<View> arguments = reads.subList(fields, firstTable);
    List<View> tuple = new ArrayList<>(reads.subList(0, fields));
    List<View> shared = new ArrayList<>();
    for (View argument : arguments) {
      if (batch.varies(argument)) {
        tuple.add(argument.with(argument.layout().broadcastTo(shape)));
      } else {
        shared.add(argument);
      }
    }
    Tables tables = new Tables(batch, reads.subList(firstTable, reads.size()));
    List<ScalarType> types = tables.withShifts(typesOf(tuple));
    int width = types.size();
    ScalarFunction before =
        ScalarFunction.of(
            Lists.concat(Lists.concat(types, types), typesOf(shared)),
            (f, x) -> {
              List<Value> taken = new ArrayList<>(x.subList(0, fields));
              taken.addAll(x.subList(width, width + fields));
              int nextOwn = fields;
              int nextShared = 2 * width;
              for (View argument : arguments) {
                taken.add(x.get(batch.varies(argument) ? nextOwn++ : nextShared++));
              }
              return tables.inline(f, sort.before(), taken, x.subList(tuple.size(), width));
            });
    return called(
        new Algorithm.ArgsortBy(before, shared.size(), sort.tableCount()),
        Lists.concat(Lists.concat(tables.operandsAndShifts(tuple, shape), shared), tables.views()));
  }

  private Examples product() {
    NdArray product = SumsOfProducts.ofMatrices(batch, reads.getFirst(), reads.getLast());
    return new Examples(node, List.of(Examples.Part.of(0, product)));
  }

  private Examples recurrence(Recurrence recurrence) {
    int firstTap = reads.size() / 2;
    List<View> operands = new ArrayList<>(batch.views(reads.subList(0, firstTap)));
    List<View> taps = reads.subList(firstTap, reads.size());
    boolean areShared = taps.getFirst().layout().rank() == 1 && !batch.anyVaries(taps);
    for (View tap : taps) {
      operands.add(areShared ? tap : batch.view(forEachLine(tap, recurrence.axis())));
    }
    return called(new Recurrence(recurrence.axis() + 1), operands);
  }

  private View forEachLine(View taps, int axis) {
    Layout layout = taps.layout();
    if (layout.rank() > 1) {
      return taps;
    }
    long[] shape = reads.getFirst().layout().shape().clone();
    long[] strides = new long[shape.length];
    shape[axis] = layout.extent(0);
    strides[axis] = layout.stride(0);
    return taps.with(new Layout(shape, strides, layout.offset()));
  }

  private static List<ScalarType> typesOf(List<View> views) {
    return views.stream().map(View::type).toList();
  }
}
