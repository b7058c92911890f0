package dev.fuselage.internal.transform.batch;

import dev.fuselage.NdArray;
import dev.fuselage.internal.array.Fields;
import dev.fuselage.internal.array.Forms;
import dev.fuselage.internal.graph.Combiner;
import dev.fuselage.internal.graph.Definition;
import dev.fuselage.internal.graph.Fold;
import dev.fuselage.internal.graph.Graph;
import dev.fuselage.internal.graph.Node;
import dev.fuselage.internal.graph.View;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.plan.Lists;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.ScalarType;
import dev.fuselage.internal.scalar.Value;
import dev.fuselage.type.DType;
import java.util.List;

/** Batches one node, of which some operand varies. Most forms only gain a first axis. */
final class Definitions {
  private static final ScalarFunction SHIFTED_UNLESS_SKIPPED =
      ScalarFunction.of(
          List.of(ScalarType.I64, ScalarType.I64),
          (_, x) -> List.of(x.get(0).lt(0).select(x.get(0), x.get(0).add(x.get(1)))));

  private final Batch batch;
  private final Graph graph;

  Definitions(Batch batch, Graph graph) {
    this.batch = batch;
    this.graph = graph;
  }

  Examples examplesOf(Node node) {
    return switch (graph.definitionOf(node)) {
      case Definition.Source _ -> throw new IllegalStateException("a source reads nothing");
      case Definition.Map map -> stacked(node, map(map));
      case Definition.Reduce reduce ->
          SumsOfProducts.asMatrixProduct(batch, graph, reduce) instanceof NdArray product
              ? new Examples(node, List.of(Examples.Part.of(0, product)))
              : stacked(node, reduce(reduce));
      case Definition.Scan scan -> stacked(node, scan(scan));
      case Definition.Filter(View mask, List<View> values) ->
          stacked(node, new Definition.Filter(batch.view(mask), batch.views(values)));
      case Definition.Scatter scatter -> stacked(node, scatter(node, scatter));
      case Definition.AddAt sums -> stacked(node, addAt(node, sums));
      case Definition.Assemble(List<Definition.Piece> pieces) ->
          stacked(
              node, new Definition.Assemble(pieces.stream().map(it -> piece(node, it)).toList()));
      case Definition.Call call -> new Calls(batch, node, call).examples();
    };
  }

  private Examples stacked(Node node, Definition definition) {
    return Examples.stacked(node, batch.count(), definition);
  }

  private Definition map(Definition.Map map) {
    Tables tables = new Tables(batch, map.tables());
    long[] shape = map.space().shape();
    return new Definition.Map(
        Layout.dense(FirstAxis.added(shape, batch.count()), 1),
        tables.takingShifts(map.function()),
        tables.operandsAndShifts(map.operands(), shape),
        tables.views());
  }

  private Definition addAt(Node node, Definition.AddAt sums) {
    Tables tables = new Tables(batch, sums.tables());
    tables.addTable(node.byteSize());
    long[] shape = sums.space().shape();
    return new Definition.AddAt(
        Layout.dense(FirstAxis.added(shape, batch.count()), 1),
        tables.takingShifts(sums.function()),
        tables.takingShifts(sums.transpose()),
        tables.operandsAndShifts(sums.operands(), shape),
        tables.views(),
        View.constant(sums.zeros().type(), 0, new long[] {batch.count() * node.size()}));
  }

  private Definition reduce(Definition.Reduce reduce) {
    Tables tables = new Tables(batch, reduce.tables());
    return new Definition.Reduce(
        tables.operandsAndShifts(reduce.operands(), shapeOf(reduce.operands())),
        reduce.axes() << 1,
        carryingShifts(reduce.fold(), tables),
        tables.views());
  }

  private Definition scan(Definition.Scan scan) {
    Tables tables = new Tables(batch, scan.tables());
    return new Definition.Scan(
        tables.operandsAndShifts(scan.operands(), shapeOf(scan.operands())),
        scan.axis() + 1,
        carryingShifts(scan.fold(), tables),
        tables.views());
  }

  /** The shifts are further fields of the tuple, alike in all terms of one example. */
  private static Fold carryingShifts(Fold fold, Tables tables) {
    if (tables.shiftCount() == 0) {
      return fold;
    }
    Combiner combiner = fold.combiner();
    int own = combiner.types().size();
    List<ScalarType> tuple = tables.withShifts(combiner.types());
    int width = tuple.size();
    ScalarFunction combine =
        ScalarFunction.of(
            Lists.concat(tuple, tuple),
            (f, x) -> {
              List<Value> both = Lists.concat(x.subList(0, own), x.subList(width, width + own));
              List<Value> shifts = x.subList(own, width);
              return Lists.concat(tables.inline(f, combiner.function(), both, shifts), shifts);
            });
    List<ScalarType> taken = fold.finish().parameters();
    ScalarFunction finish =
        ScalarFunction.of(
            Lists.concat(tuple, taken.subList(own, taken.size())),
            (f, x) ->
                tables.inline(
                    f,
                    fold.finish(),
                    Lists.concat(x.subList(0, own), x.subList(width, x.size())),
                    x.subList(own, width)));
    return new Fold(
        combiner.associative() ? Combiner.ordered(combine) : Combiner.leftToRight(combine),
        finish,
        fold.counts());
  }

  private Definition scatter(Node node, Definition.Scatter scatter) {
    View within = batch.view(scatter.offsets());
    View starts = batch.offsets(node.byteSize(), scatter.offsets().layout().shape());
    NdArray offsets =
        Forms.map(
            DType.INT64,
            SHIFTED_UNLESS_SKIPPED,
            List.of(Fields.arrayOf(within), Fields.arrayOf(starts)));
    return new Definition.Scatter(
        batch.views(scatter.initial()),
        Fields.viewsOf(offsets).getFirst(),
        batch.views(scatter.values()),
        scatter.combiner());
  }

  private Definition.Piece piece(Node node, Definition.Piece piece) {
    return new Definition.Piece(
        batch.views(piece.values()),
        piece.places().stream()
            .map(place -> FirstAxis.added(place, batch.count(), node.byteSize()))
            .toList());
  }

  private static long[] shapeOf(List<View> operands) {
    return operands.getFirst().layout().shape();
  }
}
