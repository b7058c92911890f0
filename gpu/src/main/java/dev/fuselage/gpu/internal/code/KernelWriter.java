package dev.fuselage.gpu.internal.code;

import dev.fuselage.error.DeviceException;
import dev.fuselage.gpu.internal.driver.Capabilities;
import dev.fuselage.gpu.internal.driver.Geometry;
import dev.fuselage.internal.graph.Combiner;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.plan.Access;
import dev.fuselage.internal.plan.Lists;
import dev.fuselage.internal.scalar.Failure;
import dev.fuselage.internal.scalar.Primitive;
import dev.fuselage.internal.scalar.Routine;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.ScalarType;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Collects the text and the arguments of one kernel. Sizes, strides and scalars are arguments, so
 * that kernels of the same structure have the same text.
 */
public final class KernelWriter {
  /** Past this cost, arithmetic hides the wait for a load, and unrolling only adds code. */
  private static final int MOST_UNROLLED_COST = 256;

  private final Capabilities device;
  private final IntToLongFunction origins;
  private final int groupSize;
  private final ScalarType indexType;
  private final StringBuilder definitions = new StringBuilder();
  private final Map<Integer, Integer> slots = new LinkedHashMap<>();
  private final List<Long> numbers = new ArrayList<>();
  private final Map<Integer, Integer> starts = new LinkedHashMap<>();
  private final List<Launch.Check> checks = new ArrayList<>();
  private final Set<Routine> routines = new HashSet<>();
  private boolean emulatesFloat64;

  /**
   * Starts a kernel.
   *
   * @param origins where each slot starts in its buffer
   * @param largestCount bounds every index that it counts with
   */
  public KernelWriter(
      Capabilities device, IntToLongFunction origins, int groupSize, long largestCount) {
    this.device = device;
    this.origins = origins;
    this.groupSize = groupSize;
    this.indexType = indexType(largestCount);
  }

  /** The narrowest type that counts this far, with room for a stride past the end. */
  public static ScalarType indexType(long largestCount) {
    return largestCount <= Integer.MAX_VALUE ? ScalarType.U32 : ScalarType.U64;
  }

  /** Defines a macro, which makes its value part of the kernel's text. */
  public KernelWriter define(String name, Object value) {
    append(
        "#define "
            + name
            + " "
            + (value instanceof Boolean flag ? (flag ? "1" : "0") : value)
            + "\n");
    return this;
  }

  /** Names a count that is passed as an argument. */
  public KernelWriter pass(String name, long count) {
    return define(name, "((Index) " + number(count) + ")");
  }

  /** Names a pointer to the first element of an aligned access, as one to {@code type}. */
  public KernelWriter point(String name, Access access, ScalarType type) {
    return define(
        name,
        "((GLOBAL %s*) (%s + %s))".formatted(typeName(type), buffer(access.slot()), start(access)));
  }

  /** Declares {@code Tuple}, whose fields are f0, f1 and so on. */
  public KernelWriter tuple(List<ScalarType> types) {
    append("typedef struct {");
    for (int i = 0; i < types.size(); i++) {
      append(" " + typeName(types.get(i)) + " f" + i + ";");
    }
    append(" } Tuple;\n\n");
    return this;
  }

  /** Defines {@code identity()}. */
  public KernelWriter identity(Combiner combiner) {
    List<String> fields = new ArrayList<>();
    for (long bits : combiner.identity()) {
      fields.add(literal(combiner.types().get(fields.size()), bits));
    }
    FunctionWriter function = new FunctionWriter(this, "");
    function.line("return " + function.let("Tuple", braces(fields)) + ";");
    append(function.definition("FUNCTION Tuple identity()"));
    return this;
  }

  /** Defines {@code combine(earlier, later)}. */
  public KernelWriter combine(Combiner combiner, List<Access> tables) {
    int count = combiner.types().size();
    FunctionWriter function = new FunctionWriter(this, "return earlier;");
    List<String> results =
        function.inline(
            combiner.function(),
            Lists.concat(fields("earlier", count), fields("later", count)),
            tables);
    function.line("return " + function.let("Tuple", braces(results)) + ";");
    append(function.definition("FUNCTION Tuple combine(CONTEXT, Tuple earlier, Tuple later)"));
    return this;
  }

  /** Defines {@code key(tuple)}, a pure function of the tuple's first field. */
  public KernelWriter key(ScalarFunction key) {
    FunctionWriter function = new FunctionWriter(this, "");
    function.line("return " + function.inline(key, fields("tuple", 1), List.of()).getFirst() + ";");
    append(
        function.definition(
            "FUNCTION " + typeName(key.resultTypes().getFirst()) + " key(CONTEXT, Tuple tuple)"));
    return this;
  }

  /** Defines {@code name(line, step)}, with a last parameter of a tuple if the body takes one. */
  public KernelWriter body(String name, IndexBody body) {
    append(new IndexBodyWriter(this, body).definition(name));
    return this;
  }

  /** Defines {@code BATCH}: how many turns of a loop through these functions to unroll. */
  public KernelWriter batch(long most, ScalarFunction... functions) {
    return define("BATCH", unrolling(most, functions));
  }

  /** Defines {@code apply_pack(pack)} for a map, if packs suit it; gives the pack's length. */
  public int packs(IndexBody body) {
    PackWriter writer = new PackWriter(this, body);
    if (writer.length() > 1) {
      define("PACK", writer.length()).append(writer.definition("apply_pack"));
    }
    return writer.length();
  }

  /** The C name of a type, on which only generated code and the prelude's functions may compute. */
  public String typeName(ScalarType type) {
    emulatesFloat64 |= isEmulated(type);
    return Expressions.typeName(type);
  }

  /** The C name of a type that the device itself must have, as a user's source computes on it. */
  String nativeTypeName(ScalarType type) {
    if (isEmulated(type)) {
      throw new DeviceException(
          device.name()
              + " has no float64 (cl_khr_fp64), which this computation needs; use float32"
              + " throughout, or Device.cpu()");
    }
    return typeName(type);
  }

  String literal(ScalarType type, long bits) {
    return isEmulated(type) ? EmulatedFloat64.literal(bits) : Expressions.literal(type, bits);
  }

  String expression(Primitive primitive, ScalarType from, ScalarType to, List<String> inputs) {
    return isEmulated(from) || isEmulated(to)
        ? EmulatedFloat64.of(primitive, from, to, inputs)
        : Expressions.of(primitive, from, to, inputs);
  }

  public void requireAtomics(ScalarType type) {
    if (type.byteSize() == Long.BYTES && !device.hasInt64Atomics()) {
      throw new DeviceException(
          device.name()
              + " has no 64-bit atomics (cl_khr_int64_base_atomics); use 32-bit elements");
    }
  }

  /** Finishes the kernel, for a launch of {@code groupCount} groups. */
  public Launch finish(Skeleton skeleton, long groupCount) {
    long mostArguments = device.maxArgumentBytes() / Long.BYTES;
    boolean bundled = slots.size() + 2 > mostArguments;
    boolean numbersFit = !bundled && slots.size() + 2L + numbers.size() <= mostArguments;
    String head =
        """
        typedef %s Index;
        typedef %s Numbers;
        #define NUMBER(i) numbers%s[i]
        #define CONTEXT %sGLOBAL i64* failure, const Numbers numbers
        #define PASS %sfailure, numbers
        #define GROUP %d
        """
            .formatted(
                indexType,
                numbersFit ? "struct { i64 at[" + numbers.size() + "]; }" : "GLOBAL i64*",
                numbersFit ? ".at" : "",
                bundled ? "GLOBAL u8* bundle, " : eachBuffer("GLOBAL u8* "),
                bundled ? "bundle, " : eachBuffer(""),
                groupSize);
    return new Launch(
        skeleton,
        head + (bundled ? placesInBundle() : "") + definitions + skeleton.text(),
        Geometry.ofGroups(groupCount, groupSize),
        List.copyOf(slots.keySet()),
        bundled,
        numbers,
        starts,
        numbersFit,
        checks,
        emulatesFloat64);
  }

  String number(long value) {
    numbers.add(value);
    return "NUMBER(" + (numbers.size() - 1) + ")";
  }

  String buffer(int slot) {
    return "b" + slots.computeIfAbsent(slot, _ -> slots.size());
  }

  /** The offset of an access's first element in its buffer. */
  String start(Access access) {
    starts.put(numbers.size(), access.slot());
    return number(inBuffer(access).offset());
  }

  Layout inBuffer(Access access) {
    return access.layout().shifted(origins.applyAsLong(access.slot()));
  }

  int check(Failure failure, int detailCount) {
    checks.add(new Launch.Check(failure, detailCount));
    return checks.size();
  }

  /** The name of a routine, which this defines after those that it calls. */
  String routine(Routine routine) {
    String name = "routine_" + routine.name();
    if (routines.add(routine)) {
      ScalarFunction body = routine.function();
      List<String> names =
          IntStream.range(0, body.parameters().size()).mapToObj(i -> "x" + i).toList();
      String parameters =
          IntStream.range(0, names.size())
              .mapToObj(i -> typeName(body.parameters().get(i)) + " " + names.get(i))
              .collect(Collectors.joining(", "));
      FunctionWriter function = new FunctionWriter(this, "");
      function.line("return " + function.inline(body, names, List.of()).getFirst() + ";");
      append(
          function.definition(
              "ROUTINE %s %s(%s)"
                  .formatted(typeName(body.resultTypes().getFirst()), name, parameters)));
    }
    return name;
  }

  static int unrolling(long most, ScalarFunction... functions) {
    long cost = 1;
    for (ScalarFunction function : functions) {
      cost += function.cost() + function.parameters().size() + function.results().size();
    }
    return (int) Math.clamp(MOST_UNROLLED_COST / cost, 1, most);
  }

  static List<String> fields(String tuple, int count) {
    return IntStream.range(0, count).mapToObj(i -> tuple + ".f" + i).toList();
  }

  static String braces(List<String> values) {
    return "{" + String.join(", ", values) + "}";
  }

  void append(String text) {
    definitions.append(text);
  }

  private boolean isEmulated(ScalarType type) {
    return type == ScalarType.F64 && !device.hasFloat64();
  }

  private String placesInBundle() {
    return slots.values().stream()
        .map(i -> "#define b%d (bundle + NUMBER(%d))\n".formatted(i, numbers.size() + i))
        .collect(Collectors.joining());
  }

  private String eachBuffer(String prefix) {
    return slots.values().stream().map(i -> prefix + "b" + i + ", ").collect(Collectors.joining());
  }
}
