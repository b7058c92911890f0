package dev.fuselage.internal.random;

import dev.fuselage.NdArray;
import dev.fuselage.RandomKey;
import dev.fuselage.internal.array.ArrayHandle;
import dev.fuselage.internal.array.Forms;
import dev.fuselage.internal.memory.Shapes;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.type.DType;
import java.util.ArrayList;
import java.util.List;

/** A distribution with its arguments, ready to be drawn from with any key. */
public final class Population {
  private final List<NdArray> arguments;
  private final DType dtype;
  private final ScalarFunction function;

  private Population(
      Sampler sampler, List<NdArray> arguments, Sampler.Outcomes outcomes, boolean enforcesRules) {
    this.arguments = arguments;
    this.dtype = sampler.dtype();
    this.function = sampler.function(outcomes, enforcesRules);
  }

  /** Refuses bad arguments now, or if they are being traced, in each call of the program. */
  public static Population of(Distribution distribution, Object... given) {
    List<NdArray> arguments = new ArrayList<>();
    for (Parameter parameter : distribution.parameters()) {
      arguments.add(parameter.convert(given[arguments.size()]));
    }
    Sampler sampler = Sampler.of(distribution);
    Sampler.Outcomes outcomes = sampler.settle(arguments);
    boolean isDoubtful = !sampler.isValid(outcomes);
    boolean isTraced =
        isDoubtful && arguments.stream().anyMatch(a -> ArrayHandle.of(a).isSymbolic());
    if (isDoubtful && !isTraced) {
      Forms.map(DType.BOOL, sampler.check(), arguments).eval();
    }
    return new Population(sampler, arguments, outcomes, isTraced);
  }

  /**
   * Counts, for arguments of the right dtypes that cannot be out of range.
   *
   * @param hasSmallMeans whether it is known that no draw needs rejection
   */
  static Population trusting(
      Distribution distribution, List<NdArray> arguments, boolean hasSmallMeans) {
    Sampler.Outcomes outcomes = hasSmallMeans ? Sampler.Outcomes.ALL_HOLD : Sampler.Outcomes.OPEN;
    return new Population(Sampler.of(distribution), arguments, outcomes, false);
  }

  /** The wanted shape, or if that is empty the shape of the arguments. */
  public long[] shapeFor(long[] wanted) {
    long[] shape = new long[0];
    for (NdArray argument : arguments) {
      shape = Shapes.broadcast(shape, argument.shape());
    }
    return shapeFor(shape, wanted);
  }

  /** The first draws, in a shape that the arguments broadcast to. */
  public NdArray draw(RandomKey key, long[] shape) {
    return drawAt(key, Forms.positions(shape));
  }

  public NdArray drawAt(RandomKey key, NdArray positions) {
    RandomArrays words = RandomArrays.of(key);
    List<NdArray> operands = new ArrayList<>(List.of(words.key0(), words.key1(), positions));
    operands.addAll(arguments);
    return Forms.map(dtype, function, operands);
  }

  static long[] shapeFor(long[] ofArguments, long[] wanted) {
    Shapes.check(wanted, 1);
    if (wanted.length > 0 && !Shapes.broadcastsTo(ofArguments, wanted)) {
      throw new IllegalArgumentException(
          "cannot broadcast parameters of shape "
              + Shapes.format(ofArguments)
              + " to draws of shape "
              + Shapes.format(wanted));
    }
    return wanted.length > 0 ? wanted.clone() : ofArguments;
  }
}
