package dev.fuselage.script.internal.numpy;

import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.script.internal.error.ErrorClass;
import dev.fuselage.script.internal.value.Builtin;
import dev.fuselage.script.internal.value.Call;
import dev.fuselage.script.internal.value.Generator;
import dev.fuselage.script.internal.value.Limits;
import dev.fuselage.script.internal.value.Numbers;
import dev.fuselage.script.internal.value.PyList;
import dev.fuselage.script.internal.value.PyObject;
import dev.fuselage.script.internal.value.Tuple;
import dev.fuselage.script.internal.value.Values;
import dev.fuselage.type.DType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** {@code np.vectorize(f)}: calls a function for each element of its broadcast arguments. */
final class Vectorized implements PyObject {
  private final PyObject function;

  /** Empty if the first results are to tell. */
  private final List<DType> outputTypes;

  /** The positions and keywords whose arguments are passed as they are. */
  private final List<Object> excluded;

  private final @Nullable CoreSignature signature;

  private Vectorized(Object function, Args a) {
    this.function = Values.object(function);
    outputTypes = Values.items(a.get("otypes", "")).stream().map(DTypeValue::read).toList();
    excluded = Values.items(a.get("excluded", ""));
    signature = a.has("signature") ? CoreSignature.parse(a.text("signature")) : null;
  }

  /** With only options, this is a decorator that waits for the function. */
  static PyObject of(Args a) {
    return a.has("pyfunc")
        ? new Vectorized(a.get("pyfunc"), a)
        : new Builtin(a.function(), "pyfunc", later -> new Vectorized(later.get("pyfunc"), a));
  }

  /** The axes of one shape and then those of another. */
  static long[] joined(long[] outer, long[] inner) {
    return LongStream.concat(Arrays.stream(outer), Arrays.stream(inner)).toArray();
  }

  @Override
  public String typeName() {
    return "numpy.vectorize";
  }

  @Override
  public @Nullable Object attribute(String name) {
    return name.equals("pyfunc") ? function : function.attribute(name);
  }

  @Override
  public Object call(Call call) {
    Application application = new Application(call);
    if (application.varied.isEmpty()) {
      return function.call(call);
    }
    List<ArrayValue> results =
        (signature == null ? application.byElement() : application.byCore(signature))
            .stream().map(ArrayValue::of).toList();
    return results.size() == 1 ? results.getFirst() : new Tuple(List.copyOf(results));
  }

  /** One call, and the calls of the function that it makes. */
  private final class Application {
    private final Call call;

    /** The positional arguments and then those with keywords. */
    private final Object[] arguments;

    /** Which of them are arrays to go through. */
    private final List<Integer> varied = new ArrayList<>();

    private final List<NdArray> arrays = new ArrayList<>();

    Application(Call call) {
      this.call = call;
      int positional = call.positional().length;
      arguments = Stream.of(call.positional(), call.named()).flatMap(Arrays::stream).toArray();
      for (int i = 0; i < arguments.length; i++) {
        if (!excluded.contains(i < positional ? (Object) (long) i : call.names()[i - positional])) {
          varied.add(i);
          arrays.add(Conversions.stored(arguments[i]));
        }
      }
    }

    List<NdArray> byElement() {
      long[] shape = Nd.broadcastShapes(arrays.stream().map(NdArray::shape).toArray(long[][]::new));
      List<NdArray> flat = arrays.stream().map(x -> x.broadcastTo(shape).ravel()).toList();
      int count = Limits.checkLength(flat.getFirst().size());
      // The dtypes are those that NumPy's scalars lead to, but the values come from Python's.
      List<DType> types =
          count > 0 && outputTypes.isEmpty()
              ? typesOf(apply(i -> Indexing.get(flat.get(i), 0L)))
              : statedTypes();
      List<PyList> columns = types.stream().map(_ -> new PyList(new ArrayList<>(count))).toList();
      for (long position = 0; position < count; position++) {
        Long index = position;
        List<Object> results = apply(i -> Conversions.plain(Indexing.get(flat.get(i), index)));
        checkCount(results.size(), types.size());
        for (int i = 0; i < results.size(); i++) {
          columns.get(i).items().add(element(results.get(i)));
        }
      }
      return IntStream.range(0, types.size())
          .mapToObj(i -> Conversions.array(columns.get(i), types.get(i)).reshape(shape))
          .toList();
    }

    List<NdArray> byCore(CoreSignature core) {
      if (arrays.size() != core.inputs().size()) {
        throw ErrorClass.TYPE.error(
            "the signature takes " + core.inputs().size() + " arguments, not " + arrays.size());
      }
      Map<String, Long> extents = new HashMap<>();
      long[][] outers = new long[arrays.size()][];
      Arrays.setAll(outers, i -> CoreSignature.match(arrays.get(i), core.inputs().get(i), extents));
      long[] outer = Nd.broadcastShapes(outers);
      NdArray[] spread = new NdArray[arrays.size()];
      Arrays.setAll(
          spread,
          i ->
              arrays
                  .get(i)
                  .broadcastTo(joined(outer, CoreSignature.shape(core.inputs().get(i), extents))));
      List<NdArray> outputs = List.of();
      for (Object index : new Generator("ndindex", IndexTricks.indices(outer))) {
        List<Object> results = apply(i -> Indexing.get(spread[i], index));
        checkCount(results.size(), core.outputs().size());
        if (outputs.isEmpty()) {
          for (int i = 0; i < results.size(); i++) {
            CoreSignature.match(Conversions.array(results.get(i)), core.outputs().get(i), extents);
          }
          outputs =
              allocate(
                  outputTypes.isEmpty() ? typesOf(results) : outputTypes, outer, core, extents);
        }
        for (int i = 0; i < results.size(); i++) {
          Indexing.set(outputs.get(i), index, results.get(i));
        }
      }
      return outputs.isEmpty() ? allocate(statedTypes(), outer, core, extents) : outputs;
    }

    /** The results of one call, given the value for each of the arrays. */
    private List<Object> apply(IntFunction<Object> part) {
      Limits.checkInterrupt();
      for (int i = 0; i < varied.size(); i++) {
        arguments[varied.get(i)] = part.apply(i);
      }
      int positional = call.positional().length;
      Object result =
          function.call(
              new Call(
                  call.host(),
                  Arrays.copyOf(arguments, positional),
                  call.names(),
                  Arrays.copyOfRange(arguments, positional, arguments.length)));
      return result instanceof Tuple(List<Object> several) ? several : List.of(result);
    }
  }

  private List<DType> statedTypes() {
    if (outputTypes.isEmpty()) {
      throw ErrorClass.VALUE.error("a vectorized function needs otypes for empty arguments");
    }
    return outputTypes;
  }

  private static List<NdArray> allocate(
      List<DType> types, long[] outer, CoreSignature core, Map<String, Long> extents) {
    checkCount(core.outputs().size(), types.size());
    return IntStream.range(0, types.size())
        .mapToObj(
            i ->
                Nd.zeros(
                    types.get(i),
                    joined(outer, CoreSignature.shape(core.outputs().get(i), extents))))
        .toList();
  }

  private static List<DType> typesOf(List<Object> results) {
    return results.stream().map(result -> Conversions.array(result).dtype()).toList();
  }

  private static Object element(Object result) {
    Object number = Conversions.plain(result);
    if (Conversions.isOperand(number)
        && !Numbers.isNumber(number)
        && !(number instanceof ArrayValue traced && traced.isScalar())) {
      throw ErrorClass.VALUE.error("a vectorized function that returns arrays needs a signature");
    }
    return number;
  }

  private static void checkCount(int given, int expected) {
    if (given != expected) {
      throw ErrorClass.VALUE.error("the function gives " + given + " results, not " + expected);
    }
  }
}
