package dev.fuselage.gpu.internal.algorithm;

import dev.fuselage.gpu.internal.code.IndexBody;
import dev.fuselage.gpu.internal.code.KernelWriter;
import dev.fuselage.gpu.internal.code.Skeleton;
import dev.fuselage.internal.memory.Element;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.plan.Access;
import dev.fuselage.internal.plan.Input;
import dev.fuselage.internal.plan.Lists;
import dev.fuselage.internal.plan.Nest;
import dev.fuselage.internal.plan.Producer;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.ScalarType;
import dev.fuselage.internal.scalar.Value;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/** Element-wise loops, in the order that makes their writes contiguous. */
final class Maps {
  private static final int TILE_SIDE = 32;
  private static final int SHORTEST_TILED = 16;

  private Maps() {}

  static void add(Recipe recipe, Producer producer, List<Access> outputs) {
    IndexBody body = new IndexBody(producer, 0, outputs);
    body =
        merged(
            outputs.isEmpty() ? body : permuted(body, outputs.getFirst().layout().axesByStride()));
    if (!addTiled(recipe, body)) {
      KernelWriter kernel =
          recipe
              .newKernel(recipe.groupSize(), body.size())
              .pass("SIZE", body.size())
              .body("apply", body);
      recipe.addStriding(kernel, Skeleton.MAP, body.size() / kernel.packs(body));
    }
  }

  /** Adds a tiled loop, if some input is contiguous along another axis than the last. */
  private static boolean addTiled(Recipe recipe, IndexBody body) {
    long[] shape = body.producer().shape();
    int last = shape.length - 1;
    for (int axis = 0; axis < last && shape[last] >= SHORTEST_TILED; axis++) {
      int down = axis;
      int[] order =
          IntStream.concat(
                  IntStream.range(0, last).filter(other -> other != down), IntStream.of(down, last))
              .toArray();
      IndexBody matrices = permuted(body, order);
      List<Input> crosswise =
          matrices.producer().inputs().stream().filter(Maps::runsDownColumns).distinct().toList();
      if (shape[axis] >= SHORTEST_TILED
          && !crosswise.isEmpty()
          && Element.of(typesOf(crosswise)).byteSize() * TILE_SIDE * (TILE_SIDE + 1)
              <= recipe.localBytes()) {
        addTiled(recipe, matrices, crosswise);
        return true;
      }
    }
    return false;
  }

  private static void addTiled(Recipe recipe, IndexBody body, List<Input> crosswise) {
    Producer producer = body.producer();
    long[] shape = producer.shape();
    long rows = shape[shape.length - 2];
    long columns = shape[shape.length - 1];
    long lastAxis = 1L << (shape.length - 1);
    List<Input> others =
        producer.inputs().stream().filter(input -> !crosswise.contains(input)).toList();
    // By position, not by value: scalars that happen to be equal must not change the kernel.
    ScalarFunction reordered =
        ScalarFunction.of(
            typesOf(Lists.concat(crosswise, others)),
            (f, x) -> {
              Iterator<Value> rest = x.listIterator(crosswise.size());
              List<Value> arguments = new ArrayList<>();
              for (Input input : producer.inputs()) {
                arguments.add(
                    crosswise.contains(input) ? x.get(crosswise.indexOf(input)) : rest.next());
              }
              return f.inline(producer.function(), arguments);
            });
    recipe.add(
        recipe
            .newKernel(recipe.groupSize(), body.size())
            .define("SIDE", TILE_SIDE)
            .batch(
                TILE_SIDE * TILE_SIDE / recipe.groupSize(),
                ScalarFunction.identity(typesOf(crosswise)))
            .pass("ROWS", rows)
            .pass("COLUMNS", columns)
            .tuple(typesOf(crosswise))
            .body("produce", IndexBody.reading(shape, lastAxis, crosswise))
            .body(
                "consume",
                new IndexBody(
                    new Producer(producer.space(), reordered, others, producer.tables()),
                    lastAxis,
                    body.outputs()))
            .finish(
                Skeleton.TRANSPOSE,
                body.size()
                    / rows
                    / columns
                    * Math.ceilDiv(rows, TILE_SIDE)
                    * Math.ceilDiv(columns, TILE_SIDE)));
  }

  private static boolean runsDownColumns(Input input) {
    return input instanceof Access(_, ScalarType type, Layout layout)
        && Math.abs(layout.stride(layout.rank() - 2)) == type.byteSize()
        && Math.abs(layout.stride(layout.rank() - 1)) > type.byteSize();
  }

  private static IndexBody permuted(IndexBody body, int[] order) {
    UnaryOperator<Layout> change = layout -> layout.permute(order);
    return new IndexBody(body.producer().relaid(change), 0, Access.relaid(body.outputs(), change));
  }

  private static IndexBody merged(IndexBody body) {
    Producer producer = body.producer();
    Nest nest = body.nest();
    int inputCount = producer.inputs().size();
    return new IndexBody(
        new Producer(
            nest.space(),
            producer.function(),
            nest.operands().subList(0, inputCount),
            producer.tables()),
        0,
        nest.operands().stream().skip(inputCount).map(Access.class::cast).toList());
  }

  private static List<ScalarType> typesOf(List<Input> inputs) {
    return inputs.stream().map(Input::type).toList();
  }
}
