package dev.fuselage.gpu.internal.code;

import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.plan.Access;
import dev.fuselage.internal.plan.Input;
import dev.fuselage.internal.plan.Lists;
import dev.fuselage.internal.plan.Nest;
import dev.fuselage.internal.plan.Producer;
import dev.fuselage.internal.scalar.ScalarType;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Writes a map's function for a pack of several indices, which loads all its inputs before it
 * computes, so that the loads overlap. Where one wide load for each operand can cover it, a pack is
 * a run of neighbours; otherwise its indices lie a group apart, which keeps narrow loads coalesced.
 */
final class PackWriter {
  /** The widest load that GPUs have. */
  private static final int WIDE_BYTES = 16;

  private static final int NARROW_LENGTH = 4;
  private static final long FEWEST_TO_PACK = 1 << 12;

  private final KernelWriter kernel;
  private final Producer producer;
  private final IndexBodyWriter body;
  private final FunctionWriter function;
  private final Set<String> packTypes = new HashSet<>();
  private final boolean isWide;
  private final int length;

  PackWriter(KernelWriter kernel, IndexBody body) {
    this.kernel = kernel;
    this.producer = body.producer();
    this.body = new IndexBodyWriter(kernel, body);
    this.function = new FunctionWriter(kernel, "return;");
    Nest nest = body.nest();
    List<Access> streams =
        nest.operands().stream().filter(PackWriter::isStream).map(Access.class::cast).toList();
    int most =
        streams.isEmpty() || body.size() < FEWEST_TO_PACK
            ? 1
            : Integer.highestOneBit(KernelWriter.unrolling(WIDE_BYTES, producer.function()));
    int run =
        streams.stream()
            .mapToInt(stream -> WIDE_BYTES / stream.type().byteSize())
            .reduce(most, Math::min);
    this.isWide =
        (nest.rank() == 1 || nest.space().extent(nest.rank() - 1) % run == 0)
            && producer.tables().isEmpty()
            && streams.containsAll(this.body.outputs())
            && streams.stream().allMatch(stream -> hasAlignedRuns(stream, run));
    this.length = isWide ? run : Math.min(most, NARROW_LENGTH);
  }

  /** How many indices a pack has; 1 where packs do not pay. */
  int length() {
    return length;
  }

  String definition(String name) {
    List<String> first = isWide ? body.index(function, "(pack * PACK)") : List.of();
    List<String> loaded = body.inputs().stream().map(input -> load(input, first)).toList();
    List<String> stored = body.outputs().stream().map(output -> declare(output.type())).toList();
    eachLane(
        () -> {
          List<String> arguments = new ArrayList<>();
          for (Input input : body.inputs()) {
            String lane = loaded.get(arguments.size()) + ".at[i]";
            arguments.add(
                function.let(
                    input.type(), input.type() == ScalarType.BOOL ? lane + " != 0" : lane));
          }
          List<String> results = function.inline(producer.function(), arguments, producer.tables());
          for (int i = 0; i < stored.size(); i++) {
            function.line(stored.get(i) + ".at[i] = " + results.get(i) + ";");
          }
        });
    for (int i = 0; i < stored.size(); i++) {
      store(body.outputs().get(i), first, stored.get(i));
    }
    return function.definition("FUNCTION void " + name + "(CONTEXT, Index pack)");
  }

  private String load(Input input, List<String> first) {
    String pack = declare(input.type());
    if (isWide && isStream(input)) {
      function.line(pack + " = " + run((Access) input, first) + ";");
    } else {
      eachLane(() -> function.line(pack + ".at[i] = " + body.read(input, laneIndex(first)) + ";"));
    }
    return pack;
  }

  private void store(Access output, List<String> first, String pack) {
    if (isWide) {
      function.line(run(output, first) + " = " + pack + ";");
    } else {
      eachLane(() -> function.line(body.write(output, laneIndex(first), pack + ".at[i]")));
    }
  }

  private void eachLane(Runnable statements) {
    function.block("UNROLLED for (u32 i = 0; i < PACK; i++)", statements);
  }

  private List<String> laneIndex(List<String> first) {
    return isWide
        ? Lists.concat(first.subList(0, first.size() - 1), List.of("(" + first.getLast() + " + i)"))
        : body.index(function, "((pack - LOCAL_ID) * PACK + i * GROUP + LOCAL_ID)");
  }

  private String run(Access stream, List<String> first) {
    return "*(GLOBAL %s*) (%s + %s)"
        .formatted(packOf(stream.type()), kernel.buffer(stream.slot()), body.offset(stream, first));
  }

  private String declare(ScalarType type) {
    return function.let(packOf(type), "{{0}}");
  }

  private String packOf(ScalarType type) {
    String element = kernel.typeName(type);
    if (packTypes.add(element)) {
      function.line(
          "typedef struct ALIGNED(%d) { %s at[PACK]; } Pack_%2$s;"
              .formatted(length * type.byteSize(), element));
    }
    return "Pack_" + element;
  }

  private boolean hasAlignedRuns(Access stream, long run) {
    Layout layout = kernel.inBuffer(stream);
    int last = layout.rank() - 1;
    int size = stream.type().byteSize();
    return layout.stride(last) == size && layout.slice(last, 0, 1, 1).isAligned(run * size);
  }

  private static boolean isStream(Input operand) {
    return operand instanceof Access(_, _, Layout layout) && layout.stride(layout.rank() - 1) != 0;
  }
}
