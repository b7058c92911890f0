package dev.fuselage.internal.array;

import dev.fuselage.Device;
import dev.fuselage.Plan;
import dev.fuselage.internal.graph.Graph;
import dev.fuselage.internal.graph.Node;
import dev.fuselage.internal.memory.ByteSizes;
import dev.fuselage.internal.memory.Shapes;
import dev.fuselage.internal.plan.Access;
import dev.fuselage.internal.plan.Kernel;
import dev.fuselage.internal.runtime.Execution;
import dev.fuselage.internal.runtime.SteppedLoop;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;

/** Describes a planned evaluation. */
public final class Explanation implements Plan {
  private final Execution execution;
  private final List<Kernel> kernels;
  private final Device device;
  private final List<String> fallbacks;

  /** By a kernel's position, the step of a loop that runs as several kernels. */
  private final Map<Integer, Explanation> steps = new HashMap<>();

  Explanation(Execution execution, List<Node> roots, Device device) {
    this.execution = execution;
    this.kernels = execution.schedule().kernels();
    this.device = device;
    this.fallbacks =
        new Graph(roots)
            .nodes().stream().map(Node::note).filter(Objects::nonNull).distinct().toList();
    for (int i = 0; i < kernels.size(); i++) {
      if (execution.executables().get(i) instanceof SteppedLoop loop) {
        steps.put(i, new Explanation(loop.step(), List.of(), device));
      }
    }
  }

  @Override
  public int kernelCount() {
    return kernels.size() + (int) inSteps(step -> Math.max(step.kernelCount() - 1, 0));
  }

  @Override
  public long bytesRead() {
    return kernels.stream().mapToLong(kernel -> bytes(kernel.reads())).sum()
        + inSteps(Plan::bytesRead);
  }

  @Override
  public long bytesStored() {
    return kernels.stream().mapToLong(kernel -> bytes(kernel.writes())).sum()
        + inSteps(Plan::bytesStored);
  }

  @Override
  public List<String> fallbacks() {
    return fallbacks;
  }

  @Override
  public String source() {
    StringJoiner text = new StringJoiner("\n");
    for (int i = 0; i < kernels.size(); i++) {
      text.add("// kernel " + (i + 1) + ": " + title(kernels.get(i)))
          .add(execution.executables().get(i).source());
    }
    return text.toString();
  }

  @Override
  public String toDot() {
    Set<String> lines = new LinkedHashSet<>();
    for (int i = 0; i < kernels.size(); i++) {
      String kernel = "kernel" + (i + 1);
      lines.add(
          "  %s [shape=box, style=rounded, label=\"%s\"];"
              .formatted(kernel, title(kernels.get(i))));
      for (Access read : kernels.get(i).reads()) {
        lines.add(dotNode(read));
        lines.add("  " + name(read) + " -> " + kernel + ";");
      }
      for (Access write : kernels.get(i).writes()) {
        lines.add(dotNode(write));
        lines.add("  " + kernel + " -> " + name(write) + ";");
      }
    }
    return lines.stream()
        .map(line -> line + "\n")
        .collect(Collectors.joining("", "digraph plan {\n", "}"));
  }

  @Override
  public String toString() {
    StringJoiner text = new StringJoiner("\n");
    text.add(
        "%d %s on %s, reading %s and storing %s"
            .formatted(
                kernelCount(),
                kernelCount() == 1 ? "kernel" : "kernels",
                device,
                ByteSizes.format(bytesRead()),
                ByteSizes.format(bytesStored())));
    if (kernels.isEmpty()) {
      text.add(
          "already computed; small work is done at the call, unless the device is alwaysLazy()");
    }
    listKernels("", "", text);
    fallbacks.forEach(reason -> text.add("fallback: " + reason));
    return text.toString();
  }

  private void listKernels(String margin, String prefix, StringJoiner text) {
    for (int i = 0; i < kernels.size(); i++) {
      String number = prefix + (i + 1);
      text.add(margin + "kernel " + number + ": " + title(kernels.get(i)));
      kernels.get(i).reads().forEach(read -> text.add(margin + "  reads  " + describe(read)));
      kernels.get(i).writes().forEach(write -> text.add(margin + "  stores " + describe(write)));
      text.add(margin + "  runs   " + execution.executables().get(i).summary());
      if (steps.get(i) instanceof Explanation step) {
        step.listKernels(margin + "    ", number + ".", text);
      }
    }
  }

  private long inSteps(ToLongFunction<Plan> figure) {
    return steps.values().stream().mapToLong(figure).sum();
  }

  private static String title(Kernel kernel) {
    return switch (kernel) {
      case Kernel.Loop loop when loop.reduction() instanceof Kernel.Reduction reduction ->
          "reduce "
              + shape(loop)
              + " along "
              + Shapes.format(
                  BitSet.valueOf(new long[] {reduction.axes()}).stream().asLongStream().toArray());
      case Kernel.Loop loop -> "map " + shape(loop);
      case Kernel.Scan scan ->
          (scan.lastOnly() ? "reduce in order " : "scan ") + shape(scan) + " along " + scan.axis();
      case Kernel.Filter filter -> "filter " + shape(filter);
      case Kernel.Scatter scatter -> "scatter " + shape(scatter);
      case Kernel.AddAt adds -> "add at computed places " + shape(adds);
      case Kernel.Call call ->
          call.algorithm().title() + " " + Shapes.format(call.output().layout().shape());
      case Kernel.Banded banded ->
          banded.loops().stream()
              .map(Explanation::title)
              .collect(Collectors.joining(", then ", "by bands of rows: ", ""));
    };
  }

  private static String shape(Kernel.Fused kernel) {
    return Shapes.format(kernel.producer().shape());
  }

  private String describe(Access access) {
    return "%s: %s %s, %s"
        .formatted(
            name(access),
            DTypes.of(access.type()),
            Shapes.format(access.layout().withoutRepeats().shape()),
            ByteSizes.format(bytes(List.of(access))));
  }

  private String dotNode(Access access) {
    long bytes = execution.schedule().slots().get(access.slot()).node().byteSize();
    return "  %s [label=\"%s\\n%s\"];"
        .formatted(name(access), name(access), ByteSizes.format(bytes));
  }

  private String name(Access access) {
    return switch (execution.schedule().slots().get(access.slot()).role()) {
          case SOURCE -> "input";
          case RESULT -> "result";
          case KEPT, TEMPORARY -> "temporary";
        }
        + access.slot();
  }

  private static long bytes(List<Access> accesses) {
    return accesses.stream()
        .mapToLong(access -> access.layout().distinctSize() * access.type().byteSize())
        .sum();
  }
}
