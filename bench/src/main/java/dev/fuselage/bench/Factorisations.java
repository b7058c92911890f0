package dev.fuselage.bench;

import dev.fuselage.Linalg;
import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.RandomKey;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.ejml.dense.row.factory.DecompositionFactory_MT_DDRM;
import org.ejml.interfaces.decomposition.DecompositionInterface;
import org.ojalgo.matrix.decomposition.Cholesky;
import org.ojalgo.matrix.decomposition.Eigenvalue;
import org.ojalgo.matrix.decomposition.LU;
import org.ojalgo.matrix.decomposition.MatrixDecomposition;
import org.ojalgo.matrix.decomposition.QR;
import org.ojalgo.matrix.decomposition.SingularValue;
import org.ojalgo.matrix.store.R064Store;
import org.ojalgo.matrix.store.RawStore;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/** Factorisations of one positive definite matrix, beside EJML's parallel ones and ojAlgo's. */
@SuppressWarnings("NullAway.Init") // JMH calls setUp
public class Factorisations extends Timed {
  @Param({"200", "1000"})
  int order;

  @Param Work work;

  private NdArray matrix;
  private NdArray vector;
  private DMatrixRMaj ejmlMatrix;
  private DMatrixRMaj ejmlVector;
  private R064Store ojAlgoMatrix;
  private R064Store ojAlgoVector;

  /** Each includes making its factors, as matrices. */
  public enum Work {
    SOLVE,
    CHOLESKY,
    QR,
    EIGH,
    SVD
  }

  @Setup
  public void setUp() {
    matrix = Nd.cov(RandomKey.of(1).random(order, 2L * order)).eval();
    vector = RandomKey.of(2).random(order, 1).eval();
    ejmlMatrix = new DMatrixRMaj(matrix.to(double[][].class));
    ejmlVector = new DMatrixRMaj(vector.to(double[][].class));
    ojAlgoMatrix = R064Store.FACTORY.copy(RawStore.wrap(matrix.to(double[][].class)));
    ojAlgoVector = R064Store.FACTORY.copy(RawStore.wrap(vector.to(double[][].class)));
  }

  @Benchmark
  public NdArray inFuselage() {
    return switch (work) {
      case SOLVE -> Linalg.solve(matrix, vector);
      case CHOLESKY -> Linalg.cholesky(matrix);
      case QR -> Linalg.qr(matrix).q().eval();
      case EIGH -> Linalg.eigh(matrix).vectors().eval();
      case SVD -> Linalg.svd(matrix).u();
    };
  }

  @Benchmark
  public Object inEjml() {
    return switch (work) {
      case SOLVE -> {
        DMatrixRMaj solution = new DMatrixRMaj(order, 1);
        CommonOps_DDRM.solve(ejmlMatrix, ejmlVector, solution);
        yield solution;
      }
      case CHOLESKY -> decomposed(DecompositionFactory_MT_DDRM.chol(order, true)).getT(null);
      case QR -> decomposed(DecompositionFactory_MT_DDRM.qr(order, order)).getQ(null, true);
      case EIGH ->
          decomposed(DecompositionFactory_MT_DDRM.eig(order, true, true)).getEigenVector(0);
      case SVD ->
          decomposed(DecompositionFactory_MT_DDRM.svd(order, order, true, true, false))
              .getU(null, false);
    };
  }

  @Benchmark
  public Object inOjAlgo() {
    return switch (work) {
      case SOLVE -> decomposed(LU.R064.make(ojAlgoMatrix)).getSolution(ojAlgoVector);
      case CHOLESKY -> decomposed(Cholesky.R064.make(ojAlgoMatrix)).getL();
      case QR -> decomposed(QR.R064.make(ojAlgoMatrix)).getQ();
      case EIGH -> decomposed(Eigenvalue.R064.make(ojAlgoMatrix, true)).getV();
      case SVD -> decomposed(SingularValue.R064.make(ojAlgoMatrix)).getU();
    };
  }

  private <T extends DecompositionInterface<DMatrixRMaj>> T decomposed(T decomposition) {
    if (!decomposition.decompose(ejmlMatrix.copy())) {
      throw new IllegalStateException("EJML failed at " + work);
    }
    return decomposition;
  }

  private <T extends MatrixDecomposition<Double>> T decomposed(T decomposition) {
    if (!decomposition.decompose(ojAlgoMatrix)) {
      throw new IllegalStateException("ojAlgo failed at " + work);
    }
    return decomposition;
  }
}
