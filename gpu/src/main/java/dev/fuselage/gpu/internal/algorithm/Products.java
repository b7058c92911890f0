package dev.fuselage.gpu.internal.algorithm;

import dev.fuselage.gpu.internal.code.KernelWriter;
import dev.fuselage.gpu.internal.code.Site;
import dev.fuselage.gpu.internal.code.Skeleton;
import dev.fuselage.internal.plan.Access;
import dev.fuselage.internal.plan.Input;
import dev.fuselage.internal.plan.Kernel;
import dev.fuselage.internal.plan.Producer;
import java.util.List;

/** Matrix products, by tiles in local memory. */
final class Products {
  private Products() {}

  static void add(Recipe recipe, Kernel.Call call) {
    Access left = call.reads().getFirst();
    Access right = call.reads().getLast();
    Access output = call.output();
    int last = output.layout().rank() - 1;
    long rows = output.layout().extent(last - 1);
    long columns = output.layout().extent(last);
    long depth = left.layout().extent(last);
    if (depth == 0) {
      Maps.add(
          recipe,
          Producer.copying(output.layout().shape(), List.of(new Input.Scalar(output.type(), 0))),
          List.of(output));
      return;
    }
    int group = recipe.groupSize();
    long side = (long) Math.sqrt(group);
    long matrices = output.layout().size() / rows / columns;
    KernelWriter kernel = recipe.newKernel(group, Math.max(depth, matrices * (rows + columns)));
    recipe.add(
        kernel
            .define("SIDE", side)
            .define("Amount", kernel.typeName(output.type()))
            .pass("ROWS", rows)
            .pass("COLUMNS", columns)
            .pass("DEPTH", depth)
            .tuple(List.of(output.type()))
            .site("left", Site.reading(left.layout().shape(), 1L << last, List.of(left)))
            .site("right", Site.reading(right.layout().shape(), 1L << (last - 1), List.of(right)))
            .site("consume", Site.writing(1L << last, List.of(output)))
            .finish(
                Skeleton.MATMUL,
                matrices * Math.ceilDiv(rows, 4 * side) * Math.ceilDiv(columns, 4 * side)));
  }
}
