package dev.fuselage.gpu.internal.code;

import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.plan.Access;
import dev.fuselage.internal.plan.Input;
import dev.fuselage.internal.plan.Nest;
import dev.fuselage.internal.plan.Producer;
import dev.fuselage.internal.scalar.ScalarType;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Writes a {@link Site} as a C function: where its operands lie, their loads, and its stores. */
final class SiteWriter {
  /** The widest load that GPUs have. */
  private static final int PACK_BYTES = 16;

  /** Above this cost for a pack, arithmetic hides the loads, and unrolling only adds code. */
  private static final int MOST_PACK_COST = 256;

  private static final long FEWEST_TO_PACK = 1 << 12;

  private final KernelWriter kernel;
  private final Producer producer;
  private final Nest nest;
  private final List<Input> inputs;
  private final List<Access> outputs = new ArrayList<>();

  SiteWriter(KernelWriter kernel, Site site) {
    this.kernel = kernel;
    this.producer = site.producer();
    this.nest = site.nest();
    this.inputs = nest.operands().subList(0, producer.inputs().size());
    nest.operands().stream().skip(inputs.size()).forEach(output -> outputs.add((Access) output));
  }

  /** The function for one index. Where a check fails it stores nothing, and returns zeros. */
  String single(String name) {
    int given = producer.function().parameters().size() - inputs.size();
    boolean returns = producer.function().results().size() > outputs.size();
    FunctionWriter function =
        new FunctionWriter(kernel, returns ? "Tuple none = {0}; return none;" : "return;");
    List<String> index = index(function);
    List<String> arguments = new ArrayList<>(KernelWriter.fields("given", given));
    inputs.forEach(input -> arguments.add(function.let(input.type(), read(input, index))));
    List<String> results = function.inline(producer.function(), arguments, producer.tables());
    for (int i = 0; i < outputs.size(); i++) {
      Access output = outputs.get(i);
      function.line(
          FunctionWriter.store(
              output.type(),
              kernel.buffer(output.slot()),
              offset(output, index),
              isAligned(output),
              results.get(i)));
    }
    if (returns) {
      function.line(
          "return "
              + function.let(
                  "Tuple", KernelWriter.braces(results.subList(outputs.size(), results.size())))
              + ";");
    }
    return function.definition(
        "FUNCTION %s %s(CONTEXT, Index line, Index step%s)"
            .formatted(returns ? "Tuple" : "void", name, given > 0 ? ", Tuple given" : ""));
  }

  /** How many neighbours one wide load of each operand covers, or 1 if there are no such loads. */
  int packLength() {
    List<Access> streams =
        nest.operands().stream().filter(SiteWriter::isStream).map(Access.class::cast).toList();
    int length =
        PACK_BYTES
            / streams.stream()
                .mapToInt(stream -> stream.type().byteSize())
                .max()
                .orElse(PACK_BYTES);
    boolean suits =
        nest.rank() == 1
            && nest.space().size() >= FEWEST_TO_PACK
            && producer.function().cost() * length <= MOST_PACK_COST
            && streams.containsAll(outputs)
            && streams.stream().allMatch(stream -> isDenseAndAligned(stream, length));
    return suits ? length : 1;
  }

  /** The function for {@code length} neighbouring indices. */
  String packed(String name, int length) {
    FunctionWriter function = new FunctionWriter(kernel, "return;");
    Map<Input, String> packs = new IdentityHashMap<>();
    List<String> stores = new ArrayList<>();
    for (int i = 0; i < nest.operands().size(); i++) {
      if (nest.operands().get(i) instanceof Access stream && isStream(stream)) {
        String type = "Pack" + i;
        function.line(
            "typedef struct ALIGNED(%d) { %s at[PACK]; } %s;"
                .formatted(
                    length * stream.type().byteSize(), kernel.typeName(stream.type()), type));
        String place =
            "((GLOBAL %s*) (%s + %s))[pack]"
                .formatted(type, kernel.buffer(stream.slot()), kernel.start(stream));
        packs.put(stream, function.let(type, i < inputs.size() ? place : "{{0}}"));
        if (i >= inputs.size()) {
          stores.add(place + " = " + packs.get(stream) + ";");
        }
      }
    }
    function.line("#pragma unroll");
    function.block("for (u32 i = 0; i < PACK; i++)", () -> writeLane(function, packs));
    stores.forEach(function::line);
    return function.definition("FUNCTION void " + name + "(CONTEXT, Index pack)");
  }

  private void writeLane(FunctionWriter function, Map<Input, String> packs) {
    List<String> arguments = new ArrayList<>();
    for (Input input : inputs) {
      String value =
          packs.containsKey(input)
              ? packs.get(input) + (input.type() == ScalarType.BOOL ? ".at[i] != 0" : ".at[i]")
              : read(input, List.of("(pack * PACK + i)"));
      arguments.add(function.let(input.type(), value));
    }
    List<String> results = function.inline(producer.function(), arguments, producer.tables());
    for (int i = 0; i < outputs.size(); i++) {
      function.line(packs.get(outputs.get(i)) + ".at[i] = " + results.get(i) + ";");
    }
  }

  /** Splits the line and the step into a position on each axis. */
  private List<String> index(FunctionWriter function) {
    String[] positions = new String[nest.rank()];
    for (boolean folded : new boolean[] {false, true}) {
      int[] axes =
          IntStream.range(0, nest.rank()).filter(axis -> nest.isFolded(axis) == folded).toArray();
      String rest = folded ? "step" : "line";
      for (int i = axes.length - 1; i > 0; i--) {
        String extent = "(Index) " + kernel.number(nest.space().extent(axes[i]));
        positions[axes[i]] = function.let("Index", rest + " % " + extent);
        rest = function.let("Index", rest + " / " + extent);
      }
      if (axes.length > 0) {
        positions[axes[0]] = rest;
      }
    }
    return List.of(positions);
  }

  private String read(Input input, List<String> index) {
    return switch (input) {
      case Input.Scalar(ScalarType type, long bits) ->
          Expressions.fromBits(type, kernel.number(bits));
      case Input.Position(Layout layout) -> place(layout, 1, index);
      case Access access ->
          FunctionWriter.load(
              access.type(),
              kernel.buffer(access.slot()),
              offset(access, index),
              isAligned(access));
    };
  }

  private String offset(Access access, List<String> index) {
    return place(kernel.inBuffer(access), access.type().byteSize(), index);
  }

  private String place(Layout layout, long unit, List<String> index) {
    StringBuilder sum = new StringBuilder("(" + kernel.number(layout.offset()));
    for (int axis = 0; axis < layout.rank(); axis++) {
      long stride = layout.stride(axis);
      if (stride != 0) {
        sum.append(" + (i64) ")
            .append(index.get(axis))
            .append(" * ")
            .append(stride == unit ? Long.toString(unit) : kernel.number(stride));
      }
    }
    return sum.append(')').toString();
  }

  private boolean isAligned(Access access) {
    return kernel.inBuffer(access).isAligned(access.type().byteSize());
  }

  private boolean isDenseAndAligned(Access access, long packLength) {
    int size = access.type().byteSize();
    return access.layout().stride(0) == size
        && kernel.inBuffer(access).offset() % (packLength * size) == 0;
  }

  private static boolean isStream(Input operand) {
    return operand instanceof Access access && access.layout().stride(0) != 0;
  }
}
