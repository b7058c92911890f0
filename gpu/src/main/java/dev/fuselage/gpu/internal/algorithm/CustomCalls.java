package dev.fuselage.gpu.internal.algorithm;

import dev.fuselage.gpu.internal.code.CustomWriter;
import dev.fuselage.gpu.internal.code.KernelWriter;
import dev.fuselage.gpu.internal.code.Skeleton;
import dev.fuselage.internal.graph.Custom;
import dev.fuselage.internal.memory.Element;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.memory.Shapes;
import dev.fuselage.internal.plan.Access;
import dev.fuselage.internal.plan.Input;
import dev.fuselage.internal.plan.Kernel;
import dev.fuselage.internal.plan.Producer;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/** A user's own GPU source, which is promised dense operands, and results that start as zeros. */
final class CustomCalls {
  private CustomCalls() {}

  static void add(Recipe recipe, Kernel.Call call, Custom custom) {
    int batchRank = custom.batchRank();
    long examples = Shapes.size(Arrays.copyOf(call.output().layout().shape(), batchRank));
    long size = Math.multiplyExact(examples, custom.workItems());
    KernelWriter kernel = recipe.newKernel(recipe.groupSize(), size).pass("SIZE", size);
    CustomWriter writer = new CustomWriter(kernel, batchRank);
    for (List<Access> fields : custom.byOperand(call.reads())) {
      List<Access> distinct = withoutRepeatedExamples(fields, batchRank);
      List<Access> dense = dense(recipe, distinct);
      copy(recipe, distinct, dense);
      writer.input(dense);
    }
    List<List<Access>> results = custom.byResult(call.writes());
    List<List<Access>> outputs = results.stream().map(fields -> dense(recipe, fields)).toList();
    for (List<Access> fields : outputs) {
      copy(recipe, fields.stream().map(it -> new Input.Scalar(it.type(), 0)).toList(), fields);
      writer.output(fields);
    }
    if (size > 0) {
      writer.finish(Objects.requireNonNull(custom.code().gpuSource()), custom.workItems());
      recipe.addStriding(kernel, Skeleton.MAP, size);
    }
    for (int i = 0; i < results.size(); i++) {
      copy(recipe, outputs.get(i), results.get(i));
    }
  }

  /** An operand that all examples share is cut down to one of them. */
  private static List<Access> withoutRepeatedExamples(List<Access> fields, int batchRank) {
    if (IntStream.range(0, batchRank)
        .anyMatch(axis -> fields.getFirst().layout().stride(axis) != 0)) {
      return fields;
    }
    List<Access> one = fields;
    for (int axis : IntStream.range(0, batchRank).toArray()) {
      one = Access.relaid(one, layout -> layout.slice(axis, 0, 1, 1));
    }
    return one;
  }

  /** The fields themselves if they lie side by side in C order, and otherwise room for them. */
  private static List<Access> dense(Recipe recipe, List<Access> fields) {
    Access first = fields.getFirst();
    Element element = Element.of(fields.stream().map(Access::type).toList());
    Layout layout = Layout.dense(first.layout().shape(), element.byteSize());
    List<Access> inPlace = placed(first.slot(), element, layout.shifted(first.layout().offset()));
    boolean isDense = layout.size() > 0 && recipe.isAligned(first) && inPlace.equals(fields);
    return isDense
        ? fields
        : placed(
            recipe.scratch(first.type(), Math.max(layout.size(), 1), fields.size()).slot(),
            element,
            layout);
  }

  private static List<Access> placed(int slot, Element element, Layout layout) {
    return element.places(layout).stream()
        .map(place -> new Access(slot, element.field(0).type(), place))
        .toList();
  }

  private static void copy(Recipe recipe, List<? extends Input> from, List<Access> to) {
    Layout layout = to.getFirst().layout();
    if (layout.size() > 0 && !from.equals(to)) {
      Maps.add(recipe, Producer.copying(layout.shape(), from), to);
    }
  }
}
