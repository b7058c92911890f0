package dev.fuselage.script.internal.transform;

import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.Program;
import dev.fuselage.internal.element.TracedArrays;
import dev.fuselage.script.internal.error.ErrorClass;
import dev.fuselage.script.internal.numpy.ArrayValue;
import dev.fuselage.script.internal.numpy.Conversions;
import dev.fuselage.script.internal.value.Call;
import dev.fuselage.script.internal.value.Dict;
import dev.fuselage.script.internal.value.Host;
import dev.fuselage.script.internal.value.PyObject;
import dev.fuselage.script.internal.value.Singleton;
import dev.fuselage.script.internal.value.Tuple;
import dev.fuselage.script.internal.value.Values;
import dev.fuselage.type.DType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * The arrays and numbers in a value that a transformation works on, and the tree around them.
 *
 * @param labels what was said of each, such as its axis
 */
record Leaves(Tree tree, List<Object> values, List<Object> labels) {
  /** Results of up to this many bytes cost little to store. */
  private static final long MODEST_BYTES = 16 << 20;

  static Leaves of(Object value) {
    return of(value, true);
  }

  /** Those that have a label; see {@link Tree#of}. */
  static Leaves of(Object value, Object labels) {
    List<Object> values = new ArrayList<>();
    List<Object> each = new ArrayList<>();
    Tree tree =
        Tree.of(
            value,
            labels,
            (leaf, label) -> {
              values.add(leaf);
              each.add(label);
            });
    return new Leaves(tree, values, each);
  }

  /** Those of a call, as a pair of its positional arguments and a dict of the others. */
  static Leaves of(Call call, Object positionalLabels, Object keywordLabels) {
    Dict keywords = new Dict();
    for (int i = 0; i < call.names().length; i++) {
      keywords.setItem(call.names()[i], call.named()[i]);
    }
    return of(
        Tuple.of(Tuple.of(call.positional()), keywords), Tuple.of(positionalLabels, keywordLabels));
  }

  /** Makes a call again, whose tree is given, with arrays in place of its leaves. */
  static Object call(PyObject function, Host host, Tree ofCall, List<NdArray> arrays) {
    Tuple pair = (Tuple) ofCall.aroundArrays(arrays);
    return function.call(Call.of(host, positional(pair), (Dict) pair.items().getLast()));
  }

  /** The positional arguments in such a pair. */
  static List<Object> positional(Object pair) {
    return ((Tuple) ((Tuple) pair).items().getFirst()).items();
  }

  /** The program whose arguments are all arrays or numbers. */
  static Program program(int arity, UnaryOperator<List<NdArray>> function) {
    return Program.ofMany(
        arity, in -> function.apply(IntStream.range(0, in.size()).mapToObj(in::array).toList()));
  }

  /**
   * Computes several lazy results at once, as each alone would repeat the work that they share.
   * Those that dwarf the arguments stay lazy, for what follows may well reduce them.
   */
  static void computeTogether(List<NdArray> results, List<NdArray> arguments) {
    if (results.size() > 1 && bytesOf(results) <= Math.max(MODEST_BYTES, 2 * bytesOf(arguments))) {
      TracedArrays.evaluateIfPossible(results);
    }
  }

  private static double bytesOf(List<NdArray> arrays) {
    return arrays.stream()
        .mapToDouble(array -> (double) array.size() * (double) array.dtype().byteSize())
        .sum();
  }

  int size() {
    return values.size();
  }

  /** The positions of them all among a program's arguments. */
  int[] positions() {
    return IntStream.range(0, size()).toArray();
  }

  List<NdArray> arrays() {
    return values.stream().map(Conversions::array).toList();
  }

  /** The same, but Python's numbers stay weak. */
  List<NdArray> weakArrays() {
    return values.stream().map(Leaves::weakArray).toList();
  }

  static NdArray weakArray(Object leaf) {
    NdArray array = Conversions.array(leaf);
    return leaf instanceof ArrayValue || leaf instanceof Boolean ? array : TracedArrays.weak(array);
  }

  /** A leaf that must have the dtype and shape of an array. A number takes them if it can. */
  static NdArray like(NdArray wanted, Object leaf, String what) {
    NdArray given = weakArray(leaf);
    DType dtype = TracedArrays.isWeak(given) ? Nd.resultType(given, wanted.dtype()) : given.dtype();
    if (!dtype.equals(wanted.dtype()) || !Arrays.equals(given.shape(), wanted.shape())) {
      throw ErrorClass.TYPE.error(
          what + " must be " + describe(wanted) + ", not " + describe(given));
    }
    return TracedArrays.isWeak(given) ? Nd.array(Conversions.operand(leaf), dtype) : given;
  }

  static String describe(NdArray array) {
    return array.dtype() + " of shape " + Tuple.ofInts(array.shape()).repr();
  }

  /** As a program takes them: Python's numbers stay weak. */
  Object[] operands() {
    return values.stream().map(Conversions::operand).toArray();
  }

  /** Refuses anything in the value that is no array, number, container or None. */
  Leaves requireNumeric(String what) {
    for (Tree.Fixed part : tree.fixedParts()) {
      if (!part.isLeftOut() && part.value() != Singleton.NONE) {
        throw ErrorClass.TYPE.error(
            what + " must hold arrays or numbers, not " + Values.typeName(part.value()));
      }
    }
    return this;
  }

  /** The arrays in the parts that have no label. */
  List<NdArray> leftOut() {
    return tree.fixedParts().stream().flatMap(part -> of(part.value()).arrays().stream()).toList();
  }
}
