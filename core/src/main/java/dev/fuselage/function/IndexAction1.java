package dev.fuselage.function;

/**
 * The body of a parallel loop over one dimension.
 *
 * {@snippet :
 * long[] cells = new long[8];
 * IndexAction1 body = i -> cells[(int) i] = i * i;
 * body.accept(1);
 * assert cells[1] == 1;
 * }
 */
@FunctionalInterface
public interface IndexAction1 extends java.io.Serializable {
  /** Runs the body at one index. */
  void accept(long i);
}
