package dev.fuselage.internal.ops.custom;

import dev.fuselage.CustomOperation;
import dev.fuselage.Device;
import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.error.EvaluationInterruptedException;
import dev.fuselage.internal.array.ArrayHandle;
import dev.fuselage.internal.array.DTypes;
import dev.fuselage.internal.array.DeviceHandle;
import dev.fuselage.internal.array.Reads;
import dev.fuselage.internal.array.Tracing;
import dev.fuselage.internal.memory.Allocator;
import dev.fuselage.internal.memory.Buffer;
import dev.fuselage.internal.memory.BufferLock;
import dev.fuselage.internal.memory.Copies;
import dev.fuselage.internal.memory.Element;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.memory.Region;
import dev.fuselage.internal.memory.Shapes;
import dev.fuselage.type.DType;
import java.lang.ref.Reference;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Runs a Java body for each example of a batch. The body sees only copies, so whatever it keeps or
 * does later, it cannot reach a plan's memory.
 */
record HostCall(List<List<Region>> operands, List<List<Region>> results, int batchRank) {
  void run(String name, CustomOperation.Body body) {
    // An array that does not depend on a traced function's arguments may be computed as it runs.
    Tracing.suspended(
        () ->
            BufferLock.runAmidEvaluation(
                "the body of " + name, () -> hostDevice().run(() -> runEach(body))));
  }

  private static Device hostDevice() {
    DeviceHandle current = DeviceHandle.current();
    return current.backend().memory() == null ? current : Device.cpu();
  }

  private void runEach(CustomOperation.Body body) {
    long count =
        Shapes.size(Arrays.copyOf(results.getFirst().getFirst().layout().shape(), batchRank));
    List<NdArray> inputs = new ArrayList<>();
    for (long example = 0; example < count; example++) {
      if (Thread.currentThread().isInterrupted()) {
        throw new EvaluationInterruptedException();
      }
      for (int i = 0; i < operands.size(); i++) {
        if (example == 0) {
          inputs.add(copyOf(operands.get(i), example));
        } else if (varies(operands.get(i))) {
          inputs.set(i, copyOf(operands.get(i), example));
        }
      }
      List<NdArray> outputs =
          results.stream()
              .map(
                  fields ->
                      Nd.zeros(dtypeOf(fields), partOf(fields.getFirst(), 0).layout().shape()))
              .toList();
      body.run(List.copyOf(inputs), outputs);
      for (int i = 0; i < outputs.size(); i++) {
        store(outputs.get(i), results.get(i), example);
      }
    }
  }

  private NdArray copyOf(List<Region> fields, long example) {
    DType dtype = dtypeOf(fields);
    long[] shape = partOf(fields.getFirst(), example).layout().shape();
    Buffer copy = Allocator.allocate(DTypes.element(dtype), Shapes.size(shape));
    if (Shapes.size(shape) > 0) {
      copy(partsOf(fields, example), whole(copy, dtype, shape));
    }
    return ArrayHandle.owning(dtype, shape, copy).readOnly();
  }

  private void store(NdArray output, List<Region> fields, long example) {
    if (output.size() > 0) {
      copy(whole(Reads.stored(output), output.dtype(), output.shape()), partsOf(fields, example));
    }
  }

  /** The fields of dense elements that fill a buffer. */
  private static List<Region> whole(Buffer buffer, DType dtype, long[] shape) {
    Element element = DTypes.element(dtype);
    return element.places(Layout.dense(shape, dtype.byteSize())).stream()
        .map(place -> new Region(buffer, element.field(0).type(), place))
        .toList();
  }

  private static void copy(List<Region> from, List<Region> to) {
    for (int i = 0; i < from.size(); i++) {
      Copies.copy(from.get(i), to.get(i));
    }
    Reference.reachabilityFence(from);
  }

  private List<Region> partsOf(List<Region> fields, long example) {
    return fields.stream().map(field -> partOf(field, example)).toList();
  }

  private boolean varies(List<Region> fields) {
    Layout layout = fields.getFirst().layout();
    return IntStream.range(0, batchRank).anyMatch(axis -> layout.stride(axis) != 0);
  }

  private Region partOf(Region region, long example) {
    Layout all = region.layout();
    long offset = all.offset();
    long rest = example;
    for (int axis = batchRank - 1; axis >= 0; axis--) {
      offset += rest % all.extent(axis) * all.stride(axis);
      rest /= all.extent(axis);
    }
    return region.with(
        new Layout(
            Arrays.copyOfRange(all.shape(), batchRank, all.rank()),
            Arrays.copyOfRange(all.strides(), batchRank, all.rank()),
            offset));
  }

  private static DType dtypeOf(List<Region> fields) {
    DType part = DTypes.of(fields.getFirst().type());
    return fields.size() == 1 ? part : part.promote(DType.COMPLEX64);
  }
}
