package dev.fuselage.internal.transform.batch;

import dev.fuselage.Axes;
import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.internal.array.ArrayHandle;
import dev.fuselage.internal.array.Fields;
import dev.fuselage.internal.derivative.MaskedProducts;
import dev.fuselage.internal.graph.Combiner;
import dev.fuselage.internal.graph.Definition;
import dev.fuselage.internal.graph.Graph;
import dev.fuselage.internal.graph.Node;
import dev.fuselage.internal.graph.View;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.memory.Shapes;
import dev.fuselage.internal.memory.Threshold;
import dev.fuselage.internal.ops.product.Products;
import dev.fuselage.internal.scalar.Primitive;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.ScalarType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.BinaryOperator;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Chooses anew how to sum the products of two factors, as the way that suited one example seldom
 * suits many. A factor that the examples share makes them the rows of one matrix product, and thin
 * or tiny matrices become a map and a sum, which fuse with what is around them.
 *
 * <p>The choice ignores the number of examples, so that an example's bits do too.
 */
final class SumsOfProducts {
  private static final long FUSED_ROW = Threshold.FUSED_PRODUCT_ROW.value();

  /** Below this many terms or columns, a sum that was written as one gains nothing by packing. */
  private static final int SHORTEST_SIDE = 8;

  /** Both have one shape. Where one factor is shared by the examples, it is the right one. */
  private final View left;

  private final View right;

  /** A bit for each axis: those that are summed, and the others along which one factor is fixed. */
  private final long terms;

  private final long rows;
  private final long columns;

  /** For one example's factors, which have one shape, and the axes of those that are summed. */
  private SumsOfProducts(Batch batch, View a, View b, long summed) {
    View first = batch.varies(a) ? a : b;
    View second = batch.varies(a) ? b : a;
    this.left = batch.view(first);
    this.right = batch.view(second);
    this.terms = summed << 1;
    long fixedLeft = repeats(first) << 1;
    long fixedRight = repeats(second) << 1 | (batch.varies(second) ? 0 : 1);
    this.rows = fixedRight & ~fixedLeft & ~terms;
    this.columns = fixedLeft & ~fixedRight & ~terms;
  }

  /** The batched product of matrices, of shapes (batch..., m, k) and (batch..., k, n). */
  static NdArray ofMatrices(Batch batch, View a, View b) {
    Layout left = ArrayHandle.of(Nd.expandDims(Fields.arrayOf(a), -1)).layout();
    Layout right = ArrayHandle.of(Nd.expandDims(Fields.arrayOf(b), -3)).layout();
    long[] shape = Shapes.broadcast(left.shape(), right.shape());
    SumsOfProducts sums =
        new SumsOfProducts(
            batch,
            a.with(left.broadcastTo(shape)),
            b.with(right.broadcastTo(shape)),
            1L << (shape.length - 2));
    return sums.areThin() ? sums.fused() : sums.multiplied(Products::matmul);
  }

  /**
   * The batched result of a sum of products with a shared factor, such as a matrix times a vector,
   * if it is quicker as a matrix product. Otherwise null.
   */
  static @Nullable NdArray asMatrixProduct(Batch batch, Graph graph, Definition.Reduce reduce) {
    View summed = reduce.operands().getFirst();
    if (!isFloatSum(reduce)
        || !(graph.definitionOf(summed.node()) instanceof Definition.Map map)
        || !map.function().parameters().equals(List.of(summed.type(), summed.type()))
        || !summed.layout().isAligned(summed.type().byteSize())
        || batch.varies(map.operands().getFirst()) == batch.varies(map.operands().getLast())) {
      return null;
    }
    int masking = MaskedProducts.derivativeOf(map.function().asWritten());
    if (masking < 0 && !isProduct(map.function().asWritten())) {
      return null;
    }
    Layout positions = summed.layout().inUnitsOf(summed.type().byteSize());
    List<View> factors = new ArrayList<>();
    for (View operand : map.operands()) {
      if (!(operand.layout().through(positions) instanceof Layout layout)) {
        return null;
      }
      factors.add(operand.with(layout));
    }
    SumsOfProducts sums = new SumsOfProducts(batch, factors.get(0), factors.get(1), reduce.axes());
    boolean repeatsTerms =
        ((repeats(factors.get(0)) | repeats(factors.get(1))) & reduce.axes()) != 0;
    if (repeatsTerms || !sums.repayStoring()) {
      return null;
    }
    return masking < 0
        ? sums.multiplied(Products::matmul)
        : sums.multiplied((a, b) -> masked(a, b, batch.varies(factors.get(masking))));
  }

  private static boolean isFloatSum(Definition.Reduce reduce) {
    ScalarType type = reduce.operands().getFirst().type();
    return reduce.operands().size() == 1
        && (type == ScalarType.F32 || type == ScalarType.F64)
        && reduce.fold().combiner().commutes()
        && reduce.fold().combiner().kindOf(0) == Combiner.Kind.SUM
        && reduce.fold().finish().asWritten().isIdentity();
  }

  /** Whether the function multiplies its two parameters, and does no more. */
  private static boolean isProduct(ScalarFunction function) {
    return function.results().equals(List.of(2))
        && function.usedParameters().cardinality() == 2
        && function.instructions().size() == 3
        && function.instruction(2).operation() == Primitive.MUL;
  }

  private static NdArray masked(NdArray a, NdArray b, boolean isDerivativeLeft) {
    NdArray derivative = isDerivativeLeft ? a : b;
    return MaskedMatmul.of(
        derivative, derivative.notEqual(0), isDerivativeLeft ? b : a, isDerivativeLeft);
  }

  /** The axes along which a factor is fixed. */
  private static long repeats(View factor) {
    Layout layout = factor.layout();
    long axes = 0;
    for (int axis = 0; axis < layout.rank(); axis++) {
      axes |= layout.stride(axis) == 0 && layout.extent(axis) > 1 ? 1L << axis : 0;
    }
    return axes;
  }

  private long size(long axes) {
    return Shapes.size(left.layout().shape(), axes);
  }

  private boolean areThin() {
    boolean hasRows = Shapes.has(rows, 0) || size(rows) > 1;
    return !hasRows
        || size(columns) <= 1
        || size(terms) <= 1
        || (double) size(columns) * (double) size(terms) <= FUSED_ROW;
  }

  /** A sum streams its factors, where a product stores them, and one may be larger than memory. */
  private boolean repayStoring() {
    return Math.min(size(columns), size(terms)) >= SHORTEST_SIDE
        && isAffordable(left)
        && isAffordable(right);
  }

  private static boolean isAffordable(View factor) {
    Node node = factor.node();
    long bytes = factor.layout().distinctSize() * factor.type().byteSize();
    boolean isStored = node.isEvaluated() || node.definition() instanceof Definition.Argument;
    return (isStored && bytes <= node.byteSize())
        || Math.max(bytes, node.byteSize()) <= Threshold.AFFORDABLE_BYTES.value();
  }

  private NdArray fused() {
    NdArray products = Fields.arrayOf(left).mul(Fields.arrayOf(right));
    int[] axes = axesIn(terms);
    // A sum starts from +0, which a product of -0 does not change.
    return size(terms) == 1 ? products.add(0.0).squeeze(axes) : products.sum(Axes.of(axes));
  }

  /** The result has the axes that are not summed, in their order. */
  private NdArray multiplied(BinaryOperator<NdArray> times) {
    long stacks = ~(rows | columns | terms);
    NdArray product =
        times.apply(matrices(left, stacks, rows, terms), matrices(right, stacks, terms, columns));
    int[] order = axesIn(stacks, rows, columns);
    int[] back = Arrays.stream(axesIn(~terms)).map(axis -> indexOf(order, axis)).toArray();
    return product.reshape(left.layout().permute(order).shape()).transpose(back);
  }

  private NdArray matrices(View factor, long stacks, long down, long across) {
    Layout layout = factor.layout().permute(axesIn(stacks, down, across));
    int depth = axesIn(stacks).length;
    long[] shape = Arrays.copyOf(layout.shape(), depth + 2);
    shape[depth] = size(down);
    shape[depth + 1] = size(across);
    return Fields.arrayOf(factor.with(layout)).reshape(shape);
  }

  /** The axes of each set in turn. */
  private int[] axesIn(long... sets) {
    return Arrays.stream(sets)
        .boxed()
        .flatMapToInt(
            set -> IntStream.range(0, left.layout().rank()).filter(axis -> Shapes.has(set, axis)))
        .toArray();
  }

  private static int indexOf(int[] axes, int wanted) {
    return IntStream.range(0, axes.length)
        .filter(at -> axes[at] == wanted)
        .findFirst()
        .orElseThrow();
  }
}
