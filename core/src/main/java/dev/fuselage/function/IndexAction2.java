package dev.fuselage.function;

/**
 * The body of a parallel loop over two dimensions.
 *
 * {@snippet :
 * long[] cells = new long[8];
 * IndexAction2 body = (i, j) -> cells[(int) (2 * i + j)] = i + j;
 * body.accept(1, 1);
 * assert cells[3] == 2;
 * }
 */
@FunctionalInterface
public interface IndexAction2 extends java.io.Serializable {
  /** Runs the body at one index. */
  void accept(long i, long j);
}
