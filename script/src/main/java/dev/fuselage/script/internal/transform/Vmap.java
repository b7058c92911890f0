package dev.fuselage.script.internal.transform;

import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.Program;
import dev.fuselage.internal.element.TracedArrays;
import dev.fuselage.script.internal.error.ErrorClass;
import dev.fuselage.script.internal.value.Arguments;
import dev.fuselage.script.internal.value.Call;
import dev.fuselage.script.internal.value.Dict;
import dev.fuselage.script.internal.value.Host;
import dev.fuselage.script.internal.value.Numbers;
import dev.fuselage.script.internal.value.PyObject;
import dev.fuselage.script.internal.value.Sequence;
import dev.fuselage.script.internal.value.Singleton;
import dev.fuselage.script.internal.value.Tuple;
import dev.fuselage.script.internal.value.Values;
import dev.fuselage.type.DType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code vmap(fun, in_axes, out_axes)}. */
final class Vmap {
  private final PyObject function;
  private final Object inAxes;
  private final Object outAxes;
  private final @Nullable Long axisSize;

  private Vmap(PyObject function, Arguments a) {
    this.function = function;
    this.inAxes = axes(a, "in_axes");
    this.outAxes = axes(a, "out_axes");
    this.axisSize = a.has("axis_size") ? a.whole("axis_size") : null;
    if (inAxes instanceof Dict) {
      throw ErrorClass.TYPE.error(
          "in_axes is an int, None, or a tuple with an entry for each argument, not a dict");
    }
  }

  static PyObject of(Arguments a) {
    PyObject function = Transformed.function(a, "fun");
    return new Transformed(function, new Vmap(function, a)::call);
  }

  private static Object axes(Arguments a, String name) {
    Object axes = a.isWritten(name) ? a.get(name) : 0L;
    Leaves each = Leaves.of(axes);
    if (each.tree().fixedParts().stream().anyMatch(part -> part.value() != Singleton.NONE)
        || !each.values().stream().map(Numbers::unwrap).allMatch(Numbers::isInt)) {
      throw ErrorClass.TYPE.error(name + " must hold ints or None, not " + Values.repr(axes));
    }
    return axes;
  }

  private Object call(Call call) {
    if (inAxes instanceof Sequence each && each.length() != call.positional().length) {
      throw ErrorClass.VALUE.error(
          "in_axes has %d entries, but the function was given %d positional arguments"
              .formatted(each.length(), call.positional().length));
    }
    Leaves mapped = Leaves.of(call, inAxes, 0L).requireNumeric("what vmap maps");
    List<NdArray> arrays = withExamplesFirst(mapped);
    Application application = new Application(call.host(), mapped.tree());
    Program batched = Leaves.program(arrays.size(), application::apply).vmap();
    List<NdArray> results = TracedArrays.repeatedly(() -> batched.callLazily(arrays.toArray()));
    Leaves.computeTogether(results, arrays);
    return application.resultAround(results);
  }

  /** A stated size counts as one more argument, which the function does not get. */
  private List<NdArray> withExamplesFirst(Leaves mapped) {
    List<NdArray> arrays = new ArrayList<>();
    for (NdArray array : mapped.arrays()) {
      int axis = Numbers.toInt(mapped.labels().get(arrays.size()));
      if (axis < -array.ndim() || axis >= array.ndim()) {
        throw ErrorClass.VALUE.error(
            "vmap cannot map axis %d of an argument of shape %s; give None in in_axes for one that all examples share"
                .formatted(axis, Tuple.ofInts(array.shape()).repr()));
      }
      arrays.add(axis == 0 ? array : Nd.moveaxis(array, axis, 0));
    }
    if (axisSize != null) {
      arrays.add(Nd.zeros(DType.BOOL, axisSize));
    }
    if (arrays.isEmpty()) {
      throw ErrorClass.VALUE.error("vmap needs an array to map, or axis_size");
    }
    long[] lengths = arrays.stream().mapToLong(array -> array.shape(0)).toArray();
    if (Arrays.stream(lengths).distinct().count() > 1) {
      throw ErrorClass.VALUE.error(
          "vmap maps axes of one length, but these have " + Tuple.ofInts(lengths).repr());
    }
    return arrays;
  }

  /** One run of the function, which tells how its results are nested. */
  private final class Application {
    private final Host host;
    private final Tree arguments;
    private Leaves results = Leaves.of(Singleton.NONE);

    Application(Host host, Tree arguments) {
      this.host = host;
      this.arguments = arguments;
    }

    List<NdArray> apply(List<NdArray> standIns) {
      results = Leaves.of(Leaves.call(function, host, arguments, standIns), outAxes);
      if (TracedArrays.anyDependsOn(results.leftOut(), standIns)) {
        throw ErrorClass.VALUE.error(
            "out_axes has None for a result that differs from one example to the next");
      }
      return results.arrays();
    }

    Object resultAround(List<NdArray> batched) {
      List<NdArray> arranged = new ArrayList<>();
      for (NdArray array : batched) {
        int axis = Numbers.toInt(results.labels().get(arranged.size()));
        arranged.add(axis == 0 ? array : Nd.moveaxis(array, 0, axis));
      }
      return results.tree().aroundArrays(arranged);
    }
  }
}
