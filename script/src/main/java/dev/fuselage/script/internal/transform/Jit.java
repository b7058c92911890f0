package dev.fuselage.script.internal.transform;

import dev.fuselage.NdArray;
import dev.fuselage.Program;
import dev.fuselage.internal.element.TracedArrays;
import dev.fuselage.script.internal.error.ErrorClass;
import dev.fuselage.script.internal.error.PythonError;
import dev.fuselage.script.internal.numpy.ArrayValue;
import dev.fuselage.script.internal.value.Arguments;
import dev.fuselage.script.internal.value.Builtin;
import dev.fuselage.script.internal.value.Call;
import dev.fuselage.script.internal.value.Dict;
import dev.fuselage.script.internal.value.Host;
import dev.fuselage.script.internal.value.PyObject;
import dev.fuselage.script.internal.value.Values;
import java.nio.LongBuffer;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** {@code jit(fun, static_argnums, static_argnames)}: a program for each form of call. */
final class Jit {
  /** A function that is called in more forms than this forgets the one that it met longest ago. */
  private static final int MOST_FORMS = 1024;

  /** A program may trace again at any call, and on that caller's thread. */
  private static final ScopedValue<Host> CALLER = ScopedValue.newInstance();

  private final PyObject function;
  private final StaticArguments statics;
  private final Map<Object, Form> known = new LinkedHashMap<>(16, 0.75f, true);

  private Jit(PyObject function, Arguments options) {
    this.function = function;
    this.statics = new StaticArguments(function.parameters(), options);
  }

  /** With only options, this is a decorator that waits for the function. */
  static PyObject of(Arguments a) {
    return a.isWritten("fun") ? of(a, a) : new Builtin(a.function(), "fun", later -> of(later, a));
  }

  private static PyObject of(Arguments withFunction, Arguments options) {
    PyObject function = Transformed.function(withFunction, "fun");
    return new Transformed(function, new Jit(function, options)::call);
  }

  private Object call(Call call) {
    Leaves arguments = statics.tracedAmong(call);
    // Within another trace none is kept, as the function may have captured traced arrays.
    Form form = TracedArrays.isTracing() ? new Form(arguments) : formOf(arguments);
    return ScopedValue.where(CALLER, call.host()).call(() -> form.call(arguments));
  }

  private synchronized Form formOf(Leaves arguments) {
    List<Object> key = new ArrayList<>();
    arguments.tree().addKeysTo(key, Jit::keyOfStatic);
    for (Object leaf : arguments.values()) {
      // A function may nest its results by its arguments' shapes.
      if (leaf instanceof ArrayValue value) {
        Collections.addAll(key, value.dtype(), LongBuffer.wrap(value.array().shape()));
      } else {
        key.add(Values.typeName(leaf));
      }
    }
    Form form = known.computeIfAbsent(key, _ -> new Form(arguments));
    if (known.size() > MOST_FORMS) {
      known.remove(known.keySet().iterator().next());
    }
    return form;
  }

  /** Python takes 1, 1.0 and True for one key, but a function can tell them apart. */
  private static Object keyOfStatic(Object value) {
    try {
      return List.of(Dict.keyOf(value), Values.repr(value));
    } catch (PythonError unhashable) {
      throw ErrorClass.VALUE.error("a static argument must be hashable: " + unhashable.detail());
    }
  }

  /** The function for one form of call, whose run tells how its results are nested. */
  private final class Form {
    private final Tree arguments;
    private final Program program;
    private volatile Tree results = new Tree.Leaf();

    Form(Leaves first) {
      this.arguments = first.tree();
      this.program = Leaves.program(first.size(), this::apply).withLiveCaptures();
    }

    Object call(Leaves given) {
      List<NdArray> computed =
          TracedArrays.isTracing()
              ? withinAnotherTrace(given.weakArrays())
              : program.callAll(given.operands());
      return results.aroundArrays(computed);
    }

    /** On stand-ins here too, or {@code x += 1} would change the caller's array. */
    private List<NdArray> withinAnotherTrace(List<NdArray> arrays) {
      return TracedArrays.repeatedly(() -> TracedArrays.record(arrays, this::apply).apply(arrays));
    }

    private List<NdArray> apply(List<NdArray> standIns) {
      Leaves given =
          Leaves.of(Leaves.call(function, CALLER.get(), arguments, standIns))
              .requireNumeric("the result of a function under jit");
      results = given.tree();
      return given.arrays();
    }
  }
}
