package dev.fuselage.internal.ops.index;

import dev.fuselage.internal.scalar.Failure;

/** What a slice with a step of zero gives when its turn in a key comes, in a lambda too. */
public enum ZeroStep implements Failure {
  OF_SLICE;

  @Override
  public RuntimeException toException(long[] details) {
    return new IllegalArgumentException("slice step cannot be zero");
  }
}
