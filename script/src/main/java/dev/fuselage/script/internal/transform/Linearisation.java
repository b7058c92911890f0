package dev.fuselage.script.internal.transform;

import dev.fuselage.NdArray;
import dev.fuselage.Program;
import dev.fuselage.internal.element.TracedArrays;
import dev.fuselage.script.internal.error.ErrorClass;
import dev.fuselage.script.internal.value.Arguments;
import dev.fuselage.script.internal.value.Builtin;
import dev.fuselage.script.internal.value.Call;
import dev.fuselage.script.internal.value.Sequence;
import dev.fuselage.script.internal.value.Singleton;
import dev.fuselage.script.internal.value.Tuple;
import dev.fuselage.script.internal.value.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** {@code jvp} and {@code vjp}: a function's value, and its derivative at that point. */
final class Linearisation {
  private final Leaves primals;
  private final Outputs outputs;

  private Linearisation(Arguments a) {
    Call call = new Call(a.host(), sequence(a, "primals").toArray());
    this.primals = Outputs.requireInexact(Leaves.of(call, true, Singleton.NONE), a.function());
    this.outputs =
        new Outputs(Transformed.function(a, "fun"), a.host(), primals.tree(), a.flag("has_aux"));
    if (primals.size() == 0) {
      throw ErrorClass.TYPE.error(
          a.function() + "() needs an array or a number to differentiate in");
    }
  }

  static Object jvp(Arguments a) {
    return TracedArrays.once(() -> new Linearisation(a).forward(a));
  }

  static Object vjp(Arguments a) {
    return TracedArrays.once(() -> new Linearisation(a).backward());
  }

  private static List<Object> sequence(Arguments a, String name) {
    if (!(a.get(name) instanceof Sequence given)) {
      throw ErrorClass.TYPE.error(
          "%s() takes its %s in a tuple or a list, not a %s"
              .formatted(a.function(), name, Values.typeName(a.get(name))));
    }
    return given.items();
  }

  private Object forward(Arguments a) {
    Leaves bare = Leaves.of(new Tuple(sequence(a, "primals")));
    List<NdArray> at = primals.weakArrays();
    List<NdArray> results =
        Leaves.program(at.size(), outputs::apply)
            .jvp(primals.positions())
            .callLazily(withSeeds(at, bare, new Tuple(sequence(a, "tangents")), "a tangent"));
    List<NdArray> values = results.subList(0, results.size() / 2);
    Leaves.computeTogether(results.subList(0, values.size() + outputs.value().size()), at);
    return outputs.withAux(
        values,
        outputs.valueOf(values),
        outputs.valueOf(results.subList(values.size(), results.size())));
  }

  /** The function runs once, so that its pullback is true to it however variables change. */
  private Object backward() {
    List<NdArray> at = primals.weakArrays().stream().map(Linearisation::asItIsNow).toList();
    UnaryOperator<List<NdArray>> recorded = TracedArrays.record(at, outputs::apply);
    Program pullback = Leaves.program(at.size(), recorded).vjp(primals.positions());
    List<NdArray> values = recorded.apply(at);
    Builtin.Body pull =
        a -> {
          List<NdArray> results =
              pullback.callLazily(
                  withSeeds(at, outputs.value(), a.get("cotangent"), "a cotangent"));
          List<NdArray> gradients = results.subList(values.size(), results.size());
          Leaves.computeTogether(gradients, at);
          return new Tuple(Leaves.positional(primals.tree().aroundArrays(gradients)));
        };
    return outputs.withAux(
        values, outputs.valueOf(values), new Builtin("pullback", "cotangent", pull));
  }

  private static NdArray asItIsNow(NdArray array) {
    return TracedArrays.isWeak(array) ? array : array.copy();
  }

  /** The arguments, and then the leaves of some seeds, which must be like the values' leaves. */
  private static Object[] withSeeds(List<NdArray> at, Leaves values, Object seeds, String what) {
    List<NdArray> all = new ArrayList<>(at);
    List<NdArray> forms = values.arrays();
    for (Object seed : values.tree().leavesOf(seeds, what)) {
      all.add(Leaves.like(forms.get(all.size() - at.size()), seed, what));
    }
    return all.toArray();
  }
}
