package dev.fuselage.function;

/**
 * The body of a parallel loop over three dimensions.
 *
 * {@snippet :
 * long[] cells = new long[8];
 * IndexAction3 body = (i, j, k) -> cells[(int) (4 * i + 2 * j + k)] = i + j + k;
 * body.accept(1, 1, 1);
 * assert cells[7] == 3;
 * }
 */
@FunctionalInterface
public interface IndexAction3 extends java.io.Serializable {
  /** Runs the body at one index. */
  void accept(long i, long j, long k);
}
