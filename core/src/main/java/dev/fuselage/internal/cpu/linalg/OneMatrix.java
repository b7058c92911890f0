package dev.fuselage.internal.cpu.linalg;

import dev.fuselage.internal.cpu.threads.CpuContext;
import dev.fuselage.internal.graph.Factorisation;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One item of a batch: it loads the operands as each algorithm likes them, and stores the results.
 */
final class OneMatrix {
  private final List<MatrixStack> operands;
  private final List<MatrixStack> results;
  private final long item;
  private final Scratch scratch;
  private final CpuContext cpu;

  OneMatrix(
      List<MatrixStack> operands,
      List<MatrixStack> results,
      long item,
      Scratch scratch,
      CpuContext cpu) {
    this.operands = operands;
    this.results = results;
    this.item = item;
    this.scratch = scratch;
    this.cpu = cpu;
  }

  void compute(Factorisation.Kind kind) {
    switch (kind) {
      case SOLVE -> write(0, Lu.of(rows(0), cpu).solve(read(1), scratch, cpu));
      case INVERSE -> write(0, Lu.of(rows(0), cpu).inverse(scratch, cpu));
      case INVERSE_OR_NAN -> inverseOrNaN();
      case DETERMINANT, LOG_DETERMINANT -> Lu.of(rows(0), cpu).determinant().write(results, item);
      case ADJUGATE -> writeOrNaN(Adjugate.of(rows(0), scratch, cpu));
      case LU -> lu();
      case LU_SOLVE -> write(0, keptLu().solve(read(1), scratch, cpu));
      case LOWER_SOLVE -> substitute(Triangle.lower(read(0)));
      case UPPER_SOLVE -> substitute(Triangle.upper(read(0)));
      case CHOLESKY ->
          results.getFirst().writeLower(item, Cholesky.factorise(lowerColumns(), cpu), cpu);
      case QR -> qr();
      case RAW_QR -> rawQr();
      case HERMITIAN_EIGEN -> hermitianEigen();
      case EIGEN -> eigen();
      case SVD -> svd();
      case LEAST_SQUARES -> leastSquares();
      case PSEUDOINVERSE -> pseudoinverse();
      case EXPONENTIAL -> writeOrNaN(Exponential.of(columns(0), scratch, cpu));
    }
  }

  private void inverseOrNaN() {
    try {
      compute(Factorisation.Kind.INVERSE);
    } catch (Unsolvable singular) {
      writeNaN();
    }
  }

  private void lu() {
    Lu lu = Lu.of(rows(0), cpu);
    write(0, lu.factors());
    write(1, Arrays.stream(lu.rows()).asDoubleStream().toArray(), 1);
  }

  private Lu keptLu() {
    Matrix order = read(2);
    int[] rows = new int[order.rows()];
    Arrays.setAll(rows, row -> (int) order.re(row, 0));
    return new Lu(read(0), rows);
  }

  private void substitute(Triangle triangle) {
    Matrix x = rows(1);
    triangle.requireRegular().solve(x, cpu);
    write(0, x);
  }

  private void qr() {
    Reflectors q = Qr.factorise(columns(0), cpu);
    int inner = results.getFirst().rows();
    write(0, Qr.triangle(q, inner, scratch));
    if (results.size() > 1) {
      write(1, q.columns(inner, scratch, cpu));
    }
  }

  private void rawQr() {
    Reflectors q = Qr.factorise(columns(0), cpu);
    write(0, q.vectors());
    write(1, Arrays.asList(q.factors()), 1);
  }

  private void hermitianEigen() {
    Matrix a = lowerColumns();
    if (a.isComplex()) {
      Entries.clear(a.diagonal().imaginary());
    }
    double scale = Entries.bringIntoRange(a);
    if (Double.isNaN(scale)) {
      writeNaN();
      return;
    }
    HermitianEigen eigen = new HermitianEigen(a, scratch, cpu);
    if (results.size() == 1) {
      write(0, eigen.values(), scale);
      return;
    }
    Matrix vectors = scratch.byColumns(a.rows(), a.rows(), a.isComplex());
    write(0, eigen.valuesAnd(vectors, scratch), scale);
    write(1, vectors);
  }

  private void eigen() {
    Matrix a = columns(0);
    double scale = finiteScale(a);
    if (results.size() == 1) {
      write(0, Eigen.values(a, scratch, cpu), scale);
      return;
    }
    Matrix vectors = scratch.byColumns(a.rows(), a.rows(), true);
    write(0, Eigen.valuesAnd(vectors, a, scratch, cpu), scale);
    write(1, vectors);
  }

  private void svd() {
    boolean isWide = isWide();
    Matrix a = tallColumns();
    double scale = finiteScale(a);
    if (results.size() == 1) {
      write(0, new Svd(a, scratch, cpu).values(), scale);
      return;
    }
    int count = isWide ? results.get(2).rows() : results.get(1).columns();
    Svd.Factors svd = new Svd(a, scratch, cpu).factors(count);
    write(0, svd.values(), scale);
    write(1, isWide ? svd.v() : svd.u());
    write(2, (isWide ? svd.u() : svd.v()).adjoint());
  }

  private void leastSquares() {
    Matrix a = columns(0);
    double scale = finiteScale(a);
    Matrix b = columns(1);
    double[] scales = new double[b.columns()];
    Arrays.setAll(scales, j -> Entries.bringIntoRange(b.columnAt(j)));
    LeastSquares fit = LeastSquares.of(a, b, read(2).re(0, 0), scratch, cpu);
    for (int j = 0; j < scales.length; j++) {
      Entries.scale(fit.solution().columnAt(j), scale / scales[j]);
      fit.residuals()[j] = fit.residuals()[j] / scales[j] / scales[j];
    }
    write(0, fit.solution());
    write(1, fit.residuals(), 1);
    results.get(2).write(item, Scalar.of(fit.rank()));
    write(3, fit.singularValues(), scale);
  }

  private void pseudoinverse() {
    Matrix a = tallColumns();
    double scale = finiteScale(a);
    Svd.Factors svd = new Svd(a, scratch, cpu).factors(a.columns());
    int rank = svd.rank(read(1).re(0, 0));
    for (int j = 0; j < rank; j++) {
      Entries.divide(svd.v().columnAt(j), Scalar.of(svd.values()[j] / scale));
    }
    Matrix inverse = scratch.byRows(a.rows(), a.columns(), a.isComplex()).transposed();
    Products.set(
        inverse, svd.v().columnRange(0, rank), svd.u().columnRange(0, rank).adjoint(), cpu);
    write(0, isWide() ? inverse.adjoint() : inverse);
  }

  private boolean isWide() {
    return operands.getFirst().rows() < operands.getFirst().columns();
  }

  /** A wide matrix is decomposed as its adjoint. */
  private Matrix tallColumns() {
    if (!isWide()) {
      return columns(0);
    }
    MatrixStack operand = operands.getFirst();
    Matrix a = scratch.byRows(operand.rows(), operand.columns(), operand.isComplex()).transposed();
    operand.copyTo(item, a.adjoint(), cpu);
    return a;
  }

  private static double finiteScale(Matrix a) {
    double scale = Entries.bringIntoRange(a);
    if (Double.isNaN(scale)) {
      throw Unsolvable.notFinite();
    }
    return scale;
  }

  /** An operand that must not be changed. */
  private Matrix read(int operand) {
    return operands.get(operand).read(item, scratch, cpu);
  }

  private Matrix rows(int operand) {
    MatrixStack stack = operands.get(operand);
    return stack.copyTo(
        item, scratch.byRows(stack.rows(), stack.columns(), stack.isComplex()), cpu);
  }

  private Matrix columns(int operand) {
    MatrixStack stack = operands.get(operand);
    return stack.copyTo(
        item, scratch.byColumns(stack.rows(), stack.columns(), stack.isComplex()), cpu);
  }

  private Matrix lowerColumns() {
    MatrixStack stack = operands.getFirst();
    return stack.copyLowerTo(
        item, scratch.byColumns(stack.rows(), stack.rows(), stack.isComplex()), cpu);
  }

  private void write(int result, Matrix matrix) {
    results.get(result).write(item, matrix, cpu);
  }

  /** Stores the values of a matrix that had been multiplied by {@code scale}. */
  private void write(int result, double[] values, double scale) {
    Entries.scale(Matrix.column(values), 1 / scale);
    write(result, Matrix.column(values));
  }

  private void write(int result, List<Scalar> values, double scale) {
    Matrix column = scratch.byColumns(values.size(), 1, results.get(result).isComplex());
    for (int i = 0; i < values.size(); i++) {
      column.set(i, 0, values.get(i).times(1 / scale));
    }
    write(result, column);
  }

  private void writeOrNaN(@Nullable Matrix result) {
    if (result != null) {
      write(0, result);
    } else {
      writeNaN();
    }
  }

  private void writeNaN() {
    for (MatrixStack result : results) {
      int imagSign = result.isComplex() ? 1 : 0;
      result.write(
          item,
          new Matrix(
              new double[] {Double.NaN}, 0, result.rows(), result.columns(), 0, 0, 0, imagSign),
          cpu);
    }
  }
}
