package dev.fuselage.internal.ops.product;

import dev.fuselage.NdArray;
import dev.fuselage.internal.memory.Shapes;
import java.util.Arrays;

/**
 * One step of an Einstein sum: the product of two factors, summed along some labels that both have.
 * Where each has labels of its own, it is a matrix product. Otherwise it is a lazy map and
 * reduction, which fuses with the steps before it.
 */
final class Contraction {
  /** A side of a matrix that is worth more as it lies than merged with others by a copy. */
  private static final int LONG_SIDE = 32;

  private final Subscripts subscripts;
  private final Factor a;
  private final Factor b;
  private final long summed;

  /** The labels of the result, in the order that would save a copy of it. */
  private final int[] preferred;

  private Contraction(Subscripts subscripts, Factor a, Factor b, long kept, boolean isLast) {
    this.subscripts = subscripts;
    this.a = a.array().size() >= b.array().size() ? a : b;
    this.b = this.a == a ? b : a;
    this.summed = (a.set() | b.set()) & ~kept;
    this.preferred = Factor.within(isLast ? subscripts.output() : inMemoryOrder(), kept);
  }

  static Factor of(Subscripts subscripts, Factor a, Factor b, long kept, boolean isLast) {
    return new Contraction(subscripts, a, b, kept, isLast).result();
  }

  private Factor result() {
    boolean isMatrixOnLeft = (a.set() & ~b.set()) != 0;
    boolean isMatrixOnRight = (b.set() & ~a.set()) != 0;
    if (summed != 0 && isMatrixOnLeft && isMatrixOnRight) {
      return ofMatrices();
    }
    if (Long.bitCount(summed) == 1 && isMatrixOnLeft && a.labels().length == 2) {
      return ofMatrixAndVector();
    }
    int[] labels = joined(preferred, Factor.within(inMemoryOrder(), summed));
    Factor terms = new Factor(a.along(labels).mul(b.along(labels)), labels);
    // Terms along several axes would pass through memory, unless those merge into one.
    boolean takesTwoSums = Long.bitCount(summed) > 1 && terms.array().shape(-1) >= LONG_SIDE;
    return (takesTwoSums ? terms.summedTo(~(1L << labels[labels.length - 1])) : terms)
        .summedTo(~summed);
  }

  /** The matrix product has short ways for these. It gets the matrix as that lies in memory. */
  private Factor ofMatrixAndVector() {
    int[] labels = a.inMemoryOrder();
    NdArray product =
        Shapes.has(summed, labels[1])
            ? Products.matmul(a.along(labels), b.array())
            : Products.matmul(b.array(), a.along(labels));
    return new Factor(product, preferred);
  }

  /** The factor that has the last label of its own gives the columns. */
  private Factor ofMatrices() {
    long common = a.set() & b.set();
    int[] free = Factor.within(preferred, ~common);
    Factor right = Shapes.has(a.set(), free[free.length - 1]) ? a : b;
    Factor left = right == a ? b : a;
    int[] rows = Factor.within(free, left.set());
    int[] columns = Factor.within(free, right.set());

    // A label of one factor may also be a batch axis, along which the other is broadcast.
    int[] lastColumns = tail(preferred.length, columns);
    int[] lastRows = tail(preferred.length - lastColumns.length, rows);
    if (suffices(lastRows, rows) && suffices(lastColumns, columns)) {
      rows = lastRows;
      columns = lastColumns;
    }
    int[] batch = Factor.within(preferred, ~Subscripts.setOf(joined(rows, columns)));
    int[] terms = Factor.within(inMemoryOrder(), summed);
    NdArray product =
        Products.matmul(matrices(left, batch, rows, terms), matrices(right, batch, terms, columns));
    int[] labels = joined(batch, joined(rows, columns));
    return new Factor(product.reshape(subscripts.shape(labels)), labels);
  }

  /** The longest run of {@code side}'s labels that ends the first {@code end} preferred ones. */
  private int[] tail(int end, int[] side) {
    int start = end;
    while (start > 0 && Shapes.has(Subscripts.setOf(side), preferred[start - 1])) {
      start--;
    }
    return Arrays.copyOfRange(preferred, start, end);
  }

  private boolean suffices(int[] part, int[] side) {
    return part.length == side.length || subscripts.size(Subscripts.setOf(part)) >= LONG_SIDE;
  }

  private NdArray matrices(Factor factor, int[] batch, int[] rows, int[] columns) {
    NdArray arranged = factor.along(joined(batch, joined(rows, columns)));
    long[] shape = Arrays.copyOf(arranged.shape(), batch.length + 2);
    shape[batch.length] = Shapes.size(subscripts.shape(rows));
    shape[batch.length + 1] = Shapes.size(subscripts.shape(columns));
    return arranged.reshape(shape);
  }

  /** The larger factor has the say. */
  private int[] inMemoryOrder() {
    return joined(a.inMemoryOrder(), b.inMemoryOrder());
  }

  private static int[] joined(int[] first, int[] second) {
    int[] both = Arrays.copyOf(first, first.length + second.length);
    System.arraycopy(second, 0, both, first.length, second.length);
    return both;
  }
}
