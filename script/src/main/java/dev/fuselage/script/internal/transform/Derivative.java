package dev.fuselage.script.internal.transform;

import dev.fuselage.NdArray;
import dev.fuselage.Program;
import dev.fuselage.internal.element.TracedArrays;
import dev.fuselage.script.internal.error.ErrorClass;
import dev.fuselage.script.internal.numpy.ArrayValue;
import dev.fuselage.script.internal.value.Arguments;
import dev.fuselage.script.internal.value.Call;
import dev.fuselage.script.internal.value.Numbers;
import dev.fuselage.script.internal.value.PyObject;
import dev.fuselage.script.internal.value.Range;
import dev.fuselage.script.internal.value.Sequence;
import dev.fuselage.script.internal.value.Singleton;
import dev.fuselage.script.internal.value.Tuple;
import dev.fuselage.type.DType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;

/** {@code grad} and its kin, which differentiate in the arguments that {@code argnums} names. */
final class Derivative {
  private final String name;
  private final PyObject function;
  private final List<Integer> argnums;
  private final boolean namesSeveral;
  private final boolean hasAux;
  private final boolean isHolomorphic;

  private Derivative(PyObject function, Arguments a) {
    this.name = a.function();
    this.function = function;
    this.namesSeveral = a.get("argnums") instanceof Sequence || a.get("argnums") instanceof Range;
    this.argnums =
        namesSeveral
            ? a.items("argnums").stream().map(Numbers::toInt).toList()
            : List.of(a.integer("argnums", 0));
    this.hasAux = a.flag("has_aux");
    this.isHolomorphic = a.flag("holomorphic");
  }

  static PyObject grad(Arguments a) {
    return of(Transformed.function(a, "fun"), a, (self, call) -> self.gradient(call, false));
  }

  static PyObject valueAndGrad(Arguments a) {
    return of(Transformed.function(a, "fun"), a, (self, call) -> self.gradient(call, true));
  }

  static PyObject jacobian(Arguments a) {
    return of(Transformed.function(a, "fun"), a, Derivative::jacobians);
  }

  static PyObject hessian(Arguments a) {
    return of(jacobian(a), a, Derivative::jacobians);
  }

  private static PyObject of(
      PyObject function, Arguments a, BiFunction<Derivative, Call, Object> body) {
    Derivative self = new Derivative(function, a);
    return new Transformed(function, call -> TracedArrays.once(() -> body.apply(self, call)));
  }

  private Object gradient(Call call, boolean wantsValue) {
    Leaves chosen = chosenAmong(call);
    Outputs outputs = new Outputs(function, call.host(), chosen.tree(), hasAux);
    // The value comes again after its real part, whose gradient is a holomorphic one's derivative.
    Program scalar =
        Leaves.program(
            chosen.size(),
            standIns -> {
              List<NdArray> results = new ArrayList<>(outputs.apply(standIns));
              requireScalar(outputs.value());
              NdArray value = wantsValue ? results.getFirst() : results.removeFirst();
              results.addFirst(isHolomorphic ? value.real() : value);
              return results;
            });
    List<NdArray> results =
        chosen.size() == 0
            ? scalar.callLazily().stream().skip(1).toList()
            : scalar.grad(chosen.positions()).callLazily(chosen.operands());
    Leaves.computeTogether(results, chosen.arrays());
    Object gradients = byArgument(chosen, results);
    if (!wantsValue) {
      return outputs.withAux(results, gradients);
    }
    return Tuple.of(
        outputs.withAux(results, ArrayValue.result(results.get(chosen.size()))), gradients);
  }

  private void requireScalar(Leaves value) {
    if (!(value.tree() instanceof Tree.Leaf)) {
      throw ErrorClass.TYPE.error(
          "%s needs a function whose result is a scalar, not %s; has_aux=True lets it give more"
              .formatted(name, value.tree().describe()));
    }
    NdArray result = value.arrays().getFirst();
    if (result.ndim() > 0) {
      throw ErrorClass.TYPE.error(
          "%s needs a function whose result is a scalar, not %s; sum it, or use jacobian"
              .formatted(name, Leaves.describe(result)));
    }
    requireDifferentiable(result, false);
  }

  private void requireDifferentiable(NdArray result, boolean takesComplex) {
    DType dtype = result.dtype();
    if (isHolomorphic
        ? !dtype.isComplex()
        : !dtype.isFloat() && !(takesComplex && dtype.isComplex())) {
      throw ErrorClass.TYPE.error(
          "%s needs a result of %s, not %s"
              .formatted(
                  name,
                  isHolomorphic
                      ? "complex floats"
                      : "real floats, or holomorphic=True for complex ones",
                  dtype));
    }
  }

  /** For each leaf of the result, its Jacobian in each argument. The function runs once. */
  private Object jacobians(Call call) {
    Leaves chosen = chosenAmong(call);
    Outputs outputs = new Outputs(function, call.host(), chosen.tree(), hasAux);
    List<NdArray> at = chosen.weakArrays();
    UnaryOperator<List<NdArray>> recorded = TracedArrays.record(at, outputs::apply);
    boolean takesReals = at.stream().allMatch(array -> array.dtype().isFloat());
    List<NdArray> all = new ArrayList<>();
    List<Object> blocks = new ArrayList<>();
    for (NdArray result : outputs.value().arrays()) {
      requireDifferentiable(result, takesReals);
      int leaf = blocks.size();
      Program one =
          Leaves.program(
              at.size(),
              standIns -> {
                NdArray value = recorded.apply(standIns).get(leaf);
                return List.of(isHolomorphic ? value.real() : value);
              });
      List<NdArray> row =
          at.isEmpty() ? List.of() : one.jacobian(chosen.positions()).callLazily(at.toArray());
      all.addAll(row);
      blocks.add(byArgument(chosen, row));
    }
    Leaves.computeTogether(all, at);
    return outputs.withAux(
        hasAux ? recorded.apply(at) : List.of(), outputs.value().tree().around(blocks.iterator()));
  }

  private Leaves chosenAmong(Call call) {
    int count = call.positional().length;
    List<Object> labels = new ArrayList<>(Collections.nCopies(count, Singleton.NONE));
    for (int position : argnums) {
      if (position < -count || position >= count) {
        throw ErrorClass.TYPE.error(
            "%s differentiates in argument %d, but was given %d positional arguments"
                .formatted(name, position, count));
      }
      labels.set(Math.floorMod(position, count), true);
    }
    Leaves chosen =
        Outputs.requireInexact(Leaves.of(call, new Tuple(labels), Singleton.NONE), name);
    if (isHolomorphic && !chosen.arrays().stream().allMatch(array -> array.dtype().isComplex())) {
      throw ErrorClass.TYPE.error(name + " with holomorphic=True differentiates in complex floats");
    }
    return chosen;
  }

  /** The first of these arrays, nested as the chosen arguments are. */
  private Object byArgument(Leaves chosen, List<NdArray> derivatives) {
    List<Object> all = Leaves.positional(chosen.tree().aroundArrays(derivatives));
    List<Object> named =
        argnums.stream().map(at -> all.get(Math.floorMod(at, all.size()))).toList();
    return namesSeveral ? new Tuple(named) : named.getFirst();
  }
}
