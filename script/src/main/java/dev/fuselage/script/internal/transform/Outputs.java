package dev.fuselage.script.internal.transform;

import dev.fuselage.NdArray;
import dev.fuselage.script.internal.error.ErrorClass;
import dev.fuselage.script.internal.value.Host;
import dev.fuselage.script.internal.value.PyObject;
import dev.fuselage.script.internal.value.Sequence;
import dev.fuselage.script.internal.value.Singleton;
import dev.fuselage.script.internal.value.Tuple;
import dev.fuselage.type.DType;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/**
 * What a differentiated function gives: a value, and with {@code has_aux} something more, which is
 * not differentiated. A program gives the leaves of the one, and then those of the other.
 */
final class Outputs {
  private final PyObject function;
  private final Host host;
  private final Tree arguments;
  private final boolean hasAux;

  // The function's run tells these.
  private Leaves value = Leaves.of(Singleton.NONE);
  private Leaves aux = value;

  /** For a call with this tree, as {@link Leaves#call} takes it. */
  Outputs(PyObject function, Host host, Tree arguments, boolean hasAux) {
    this.function = function;
    this.host = host;
    this.arguments = arguments;
    this.hasAux = hasAux;
  }

  /** Refuses arguments that have no derivative. */
  static Leaves requireInexact(Leaves arguments, String transformation) {
    String what = "what " + transformation + " differentiates in";
    for (NdArray array : arguments.requireNumeric(what).arrays()) {
      if (array.dtype().isInteger() || array.dtype() == DType.BOOL) {
        throw ErrorClass.TYPE.error(
            what + " must be real or complex floats, not " + array.dtype() + "; write 1.0 for 1");
      }
    }
    return arguments;
  }

  /** Runs the function. */
  List<NdArray> apply(List<NdArray> standIns) {
    Object given = Leaves.call(function, host, arguments, standIns);
    if (hasAux) {
      if (!(given instanceof Sequence pair && pair.length() == 2)) {
        throw ErrorClass.TYPE.error(
            "with has_aux the function must give a pair, not " + Tree.of(given).describe());
      }
      given = pair.items().getFirst();
      aux = Leaves.of(pair.items().getLast());
    }
    value = Leaves.of(given).requireNumeric("the result of a differentiated function");
    return Stream.concat(value.arrays().stream(), aux.arrays().stream()).toList();
  }

  /** The value that the function gave. Only its form means anything afterwards. */
  Leaves value() {
    return value;
  }

  /** The value whose leaves are the first of these. */
  Object valueOf(List<NdArray> arrays) {
    return value.tree().aroundArrays(arrays);
  }

  /** The rest of the function's result, whose leaves are the last of these. */
  Object auxOf(List<NdArray> arrays) {
    return aux.tree().aroundArrays(arrays.subList(arrays.size() - aux.size(), arrays.size()));
  }

  /** One answer as it is, or a tuple of them, which ends with that rest if there is one. */
  Object withAux(List<NdArray> arrays, Object... answers) {
    List<Object> all = new ArrayList<>(List.of(answers));
    if (hasAux) {
      all.add(auxOf(arrays));
    }
    return all.size() == 1 ? all.getFirst() : new Tuple(all);
  }
}
