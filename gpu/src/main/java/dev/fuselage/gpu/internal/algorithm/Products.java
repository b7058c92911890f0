package dev.fuselage.gpu.internal.algorithm;

import dev.fuselage.gpu.internal.code.IndexBody;
import dev.fuselage.gpu.internal.code.KernelWriter;
import dev.fuselage.gpu.internal.code.Skeleton;
import dev.fuselage.internal.plan.Access;
import dev.fuselage.internal.plan.Input;
import dev.fuselage.internal.plan.Kernel;
import dev.fuselage.internal.plan.Producer;
import dev.fuselage.internal.scalar.ScalarType;
import java.util.List;
import java.util.function.LongUnaryOperator;

/** Matrix products, by tiles in local memory. */
final class Products {
  /** The sums that a work-item keeps along each side, where the tiles still fill the device. */
  private static final long WIDE_SPAN = 8;

  private static final long NARROW_SPAN = 4;
  private static final long SLAB = 16;
  private static final long PADDING = 4;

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
    int group = recipe.groupSize(size -> localBytes(size, NARROW_SPAN, output.type()));
    long side = (long) Math.sqrt(group);
    long matrices = output.layout().size() / rows / columns;
    LongUnaryOperator tiles =
        span -> matrices * Math.ceilDiv(rows, span * side) * Math.ceilDiv(columns, span * side);
    boolean isWide =
        output.type() == ScalarType.F32
            && Math.min(rows, columns) >= WIDE_SPAN * side
            && localBytes(group, WIDE_SPAN, output.type()) <= recipe.localBytes()
            && tiles.applyAsLong(WIDE_SPAN) >= recipe.device().computeUnits();
    long span = isWide ? WIDE_SPAN : NARROW_SPAN;
    KernelWriter kernel = recipe.newKernel(group, Math.max(depth, matrices * (rows + columns)));
    recipe.add(
        kernel
            .define("SIDE", side)
            .define("SPAN", span)
            .define("SLAB", SLAB)
            .define("PADDING", PADDING)
            .define("Amount", kernel.typeName(output.type()))
            .define("FMA", "fma_" + output.type())
            .pass("ROWS", rows)
            .pass("COLUMNS", columns)
            .pass("DEPTH", depth)
            .tuple(List.of(output.type()))
            .body("left", IndexBody.reading(left.layout().shape(), 1L << last, List.of(left)))
            .body(
                "right",
                IndexBody.reading(right.layout().shape(), 1L << (last - 1), List.of(right)))
            .body("consume", IndexBody.writing(1L << last, List.of(output)))
            .finish(Skeleton.MATMUL, tiles.applyAsLong(span)));
  }

  /** What the skeleton declares: a slab of each operand, one of them with padded rows. */
  private static long localBytes(long group, long span, ScalarType type) {
    return SLAB * (2 * span * (long) Math.sqrt((double) group) + PADDING) * type.byteSize();
  }
}
