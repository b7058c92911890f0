package dev.fuselage.internal.cpu.linalg;

import dev.fuselage.error.LinalgException;
import dev.fuselage.internal.graph.Factorisation;
import java.util.Arrays;

/** What is wrong with one matrix. Whoever knows its place in the batch words the error. */
final class Unsolvable extends RuntimeException {
  private Unsolvable(String fault) {
    super(fault, null, false, false);
  }

  static Unsolvable singular(int column) {
    return new Unsolvable("is singular: the pivot of column " + column + " is zero");
  }

  static Unsolvable indefinite(int column) {
    return new Unsolvable(
        "is not positive definite: the pivot of column " + column + " is not positive");
  }

  static Unsolvable notFinite() {
    return new Unsolvable("holds NaN or infinity");
  }

  static Unsolvable unconverged() {
    return new Unsolvable("keeps the QR iteration from converging");
  }

  /** The error for this fault in an item of a batch. */
  LinalgException at(long item, long[] batch, Factorisation work) {
    long[] index = new long[batch.length];
    long rest = item;
    for (int axis = batch.length - 1; axis >= 0; axis--) {
      index[axis] = rest % batch[axis];
      rest /= batch[axis];
    }
    String place = batch.length == 0 ? "" : "at " + Arrays.toString(index) + " ";
    return new LinalgException(work.title() + ": the matrix " + place + getMessage());
  }
}
