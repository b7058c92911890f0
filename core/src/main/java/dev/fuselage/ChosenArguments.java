package dev.fuselage;

import dev.fuselage.error.DTypeException;
import dev.fuselage.internal.transform.Transformations;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;

/** Some of a call's arguments, and its program as a function of those alone. */
final class ChosenArguments {
  private final Function<Program.Inputs, List<NdArray>> function;
  private final List<Object> all;
  private final int[] positions;

  ChosenArguments(
      Function<Program.Inputs, List<NdArray>> function, List<Object> all, int[] positions) {
    this.function = function;
    this.all = all;
    this.positions = positions;
    requireWithin(all.size(), positions);
  }

  /** A copy of positions that a caller gave, for a program of this arity, or of -1 for any. */
  static int[] checked(int arity, int[] positions) {
    int[] copy = positions.clone();
    requireWithin(arity < 0 ? Integer.MAX_VALUE : arity, copy);
    if (Arrays.stream(copy).distinct().count() < copy.length) {
      throw new IllegalArgumentException("an argument is named twice in " + Arrays.toString(copy));
    }
    return copy;
  }

  /** The arrays, all of which must hold floats. */
  List<NdArray> floats() {
    List<NdArray> arrays = arrays();
    for (int i = 0; i < positions.length; i++) {
      if (!Transformations.isDifferentiable(arrays.get(i))) {
        throw new DTypeException(
            "cannot differentiate in argument %d, which is %s; convert it to floats"
                .formatted(positions[i], arrays.get(i).dtype()));
      }
    }
    return arrays;
  }

  /** The arrays, all of which must have a first axis, and of one length. */
  List<NdArray> examples() {
    List<NdArray> arrays = arrays();
    if (arrays.isEmpty()) {
      throw new IllegalArgumentException("vmap needs an array to map, but was given none");
    }
    NdArray first = arrays.getFirst();
    for (int i = 0; i < positions.length; i++) {
      if (arrays.get(i).ndim() == 0) {
        throw new IllegalArgumentException(
            "vmap maps a first axis, but argument %d has no axes; give vmap the positions of those to map"
                .formatted(positions[i]));
      }
      if (arrays.get(i).shape(0) != first.shape(0)) {
        throw new IllegalArgumentException(
            "vmap needs first axes of one length: argument %d has %d examples, but argument %d has %d"
                .formatted(positions[0], first.shape(0), positions[i], arrays.get(i).shape(0)));
      }
    }
    return arrays;
  }

  /** The program's results, with other arrays in place of these. */
  List<NdArray> apply(List<NdArray> arrays) {
    List<Object> changed = new ArrayList<>(all);
    for (int i = 0; i < positions.length; i++) {
      changed.set(positions[i], arrays.get(i));
    }
    return function.apply(new Program.Inputs(changed));
  }

  private List<NdArray> arrays() {
    List<NdArray> arrays = new ArrayList<>();
    for (int position : positions) {
      if (!(all.get(position) instanceof NdArray array)) {
        throw new IllegalArgumentException(
            "argument "
                + position
                + " is a key, which is neither differentiated nor batched; batch an array of"
                + " integers, and split the key by each");
      }
      arrays.add(array);
    }
    return arrays;
  }

  private static void requireWithin(int count, int[] positions) {
    for (int position : positions) {
      if (position < 0 || position >= count) {
        throw new IllegalArgumentException(
            "there is no argument "
                + position
                + (position < 0 ? "; they count from 0" : " among the program's " + count));
      }
    }
  }
}
