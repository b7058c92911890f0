package dev.fuselage.gpu.internal.foreign;

import dev.fuselage.Device;
import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.Vec;
import dev.fuselage.gpu.internal.backend.GpuBackend;
import dev.fuselage.gpu.internal.device.Block;
import dev.fuselage.gpu.internal.driver.Argument;
import dev.fuselage.gpu.internal.driver.Driver;
import dev.fuselage.gpu.internal.driver.Geometry;
import dev.fuselage.internal.array.ArrayHandle;
import dev.fuselage.internal.array.DeviceHandle;
import dev.fuselage.internal.array.Lending;
import dev.fuselage.internal.runtime.Binding;
import dev.fuselage.type.Blob;
import dev.fuselage.type.CDialect;
import dev.fuselage.type.DType;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;

/** Launches a user's kernel, after checking its arguments against all that the driver knows. */
public final class OwnKernel {
  private final String name;
  private final Driver.Entry entry;
  private final DeviceHandle device;
  private final GpuBackend backend;

  public OwnKernel(String name, Driver.Entry entry, DeviceHandle device) {
    this.name = name;
    this.entry = entry;
    this.device = device;
    this.backend = GpuBackend.of(device);
  }

  public static Argument byValue(NdArray element) {
    if (element.size() != 1) {
      throw new IllegalArgumentException(
          "an argument by value is one element, not " + element.size());
    }
    byte[] bytes = new byte[Math.toIntExact(element.dtype().byteSize())];
    Device.cpu()
        .run(() -> Nd.wrap(bytes, element.dtype(), 1).assign(element.on(Device.cpu()).reshape(1)));
    return new Argument.Bytes(MemorySegment.ofArray(bytes));
  }

  public void launch(Geometry wanted, List<Object> given) {
    List<Object> arguments =
        IntStream.range(0, given.size()).mapToObj(i -> adapt(given.get(i), i)).toList();
    Geometry geometry = entry.grouped(wanted);
    entry.limits().check(geometry, name + " on " + backend.driver().capabilities().name());
    entry.parameters().ifPresent(parameters -> check(parameters, arguments));
    if (!geometry.isEmpty()) {
      List<Lending.Loan> loans =
          arguments.stream()
              .filter(Lending.Loan.class::isInstance)
              .map(Lending.Loan.class::cast)
              .toList();
      Loans.lend(loans, device, places -> launch(geometry, arguments, places.iterator()));
    }
  }

  private void launch(Geometry geometry, List<Object> arguments, Iterator<Binding> places) {
    List<Runnable> afterwards = new ArrayList<>();
    List<Argument> bound = new ArrayList<>();
    for (Object argument : arguments) {
      bound.add(
          argument instanceof Lending.Loan loan
              ? pointer(loan, places.next(), afterwards)
              : (Argument) argument);
    }
    entry.launch(geometry, bound);
    afterwards.forEach(Runnable::run);
  }

  /**
   * OpenCL has no pointer into a buffer, so there a view with an offset is copied on the device.
   */
  private Argument pointer(Lending.Loan loan, Binding place, List<Runnable> afterwards) {
    Block block = Block.of(place.buffer());
    long offset = place.origin();
    DType dtype = loan.array().dtype();
    if (offset == 0 || (backend.dialect() == CDialect.CUDA && offset % dtype.alignment() == 0)) {
      return new Argument.Pointer(block.handle(), offset);
    }
    Block copy = backend.memory().allocate(loan.array().size() * dtype.byteSize(), false);
    block.copy(offset, copy, 0, copy.byteSize());
    afterwards.add(
        () -> {
          copy.copy(0, block, offset, loan.writes() ? copy.byteSize() : 0);
          copy.release();
        });
    return copy.pointer();
  }

  /** A loan, or an argument by value. */
  private Object adapt(Object argument, int index) {
    return switch (argument) {
      case Lending.Loan _, Argument _ -> argument;
      case NdArray array -> new Lending.Loan(array, ArrayHandle.of(array).isWritable());
      case Vec<?> vec -> adapt(vec.toNdArray(), index);
      case Blob blob -> adapt(Nd.wrap(blob.memory(), DType.UINT8, blob.byteSize()), index);
      case Number _, Boolean _, Record _, Enum<?> _ ->
          byValue(Vec.constant(1, argument).toNdArray());
      default ->
          throw new IllegalArgumentException(
              "argument %d of %s is a %s; a kernel takes arrays, blobs, primitives and records"
                  .formatted(index + 1, name, argument.getClass().getSimpleName()));
    };
  }

  private void check(List<Driver.Parameter> parameters, List<Object> arguments) {
    if (parameters.size() != arguments.size()) {
      throw new IllegalArgumentException(
          "%s takes %d arguments, not %d".formatted(name, parameters.size(), arguments.size()));
    }
    for (int i = 0; i < parameters.size(); i++) {
      Driver.Parameter parameter = parameters.get(i);
      if (arguments.get(i) instanceof Argument.Bytes(MemorySegment value)) {
        if (!parameter.takesValue()
            || (parameter.byteSize() != 0 && parameter.byteSize() != value.byteSize())) {
          throw new IllegalArgumentException(
              "parameter %d of %s cannot take a value of %d bytes"
                  .formatted(i + 1, name, value.byteSize()));
        }
      } else if (!parameter.takesPointer()) {
        throw new IllegalArgumentException(
            "parameter %d of %s is no pointer, so it cannot take an array".formatted(i + 1, name));
      }
    }
  }
}
