package dev.fuselage;

import dev.fuselage.internal.array.Explanation;
import java.util.List;

/**
 * The kernels that an evaluation would run: what each reads and stores, and the code generated for
 * it. {@code toString()} gives them as a table to read.
 *
 * {@snippet :
 * NdArray x = Nd.linspace(0, 1, 1_000_000);
 * Plan plan = Nd.exp(x.neg()).mul(x).sum().explain();
 * assert plan.kernelCount() == 1 && plan.bytesStored() == 8;
 * }
 */
public sealed interface Plan permits Explanation {

  /**
   * The number of passes over memory. It is 0 for an array that is already evaluated. Here and in
   * the counts of bytes, the kernels of a {@linkplain Loops loop's} body count once.
   */
  int kernelCount();

  /** The bytes that the kernels read from memory, counting each broadcast element once. */
  long bytesRead();

  /** The bytes that the kernels store, results and temporaries alike. */
  long bytesStored();

  /** The reason for each piece of work that could not be compiled, and ran as plain Java. */
  List<String> fallbacks();

  /** The code generated for each kernel. */
  String source();

  /** The kernels and their memory as a Graphviz graph. */
  String toDot();
}
