package dev.fuselage.internal.array;

import dev.fuselage.NdArray;
import dev.fuselage.internal.graph.Node;
import dev.fuselage.internal.memory.DeviceMemory;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.plan.Access;
import dev.fuselage.internal.plan.Kernel;
import dev.fuselage.internal.plan.Producer;
import dev.fuselage.internal.plan.Schedule;
import dev.fuselage.internal.runtime.Backend;
import dev.fuselage.internal.runtime.Binding;
import dev.fuselage.internal.runtime.Evaluator;
import dev.fuselage.internal.runtime.Execution;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.ScalarType;
import dev.fuselage.internal.storage.ExclusiveWrite;
import dev.fuselage.internal.storage.ForeignStorages;
import dev.fuselage.internal.storage.Storage;
import dev.fuselage.type.DType;
import java.lang.reflect.Executable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Lets code that the engine did not generate work on arrays in a device's memory. */
public final class Lending {
  private Lending() {}

  /** An array to lend, and whether the borrower may change it. */
  public record Loan(NdArray array, boolean writes) {}

  /**
   * Evaluates the arrays, and calls {@code borrower} with the place of each one's first element. To
   * the rest of the engine this is one kernel, which may write anywhere in the arrays lent for
   * that.
   */
  public static void lend(List<Loan> loans, DeviceHandle device, Consumer<List<Binding>> borrower) {
    if (Tracing.isActive()) {
      throw new IllegalStateException(
          "a traced function cannot lend its arrays: that would happen only while tracing");
    }
    Map<Storage, Node> standIns = new LinkedHashMap<>();
    for (Loan loan : loans) {
      if (loan.writes()) {
        standIns.computeIfAbsent(
            Writes.writable(loan.array()).storage(), ExclusiveWrite::standInFor);
      }
    }
    List<Schedule.Slot> slots = new ArrayList<>();
    List<Access> accesses = new ArrayList<>();
    for (Loan loan : loans) {
      ArrayHandle array = ArrayHandle.of(loan.array());
      Node current = array.storage().current();
      Evaluator.evaluate(List.of(current), device.backend());
      Schedule.Slot slot =
          new Schedule.Slot(standIns.getOrDefault(array.storage(), current), Schedule.Role.SOURCE);
      if (!slots.contains(slot)) {
        slots.add(slot);
      }
      accesses.add(new Access(slots.indexOf(slot), ScalarType.U8, bytesOf(array)));
    }
    Producer producer =
        new Producer(Layout.SCALAR, ScalarFunction.identity(List.of()), List.of(), accesses);
    Schedule schedule = new Schedule(slots, List.of(new Kernel.Loop(producer, List.of(), null)));
    Execution execution =
        new Execution(schedule, new Borrower(device.backend(), accesses, borrower));
    List<ExclusiveWrite.Target> targets = new ArrayList<>();
    standIns.forEach(
        (storage, standIn) -> targets.add(ExclusiveWrite.Target.anywhereIn(storage, standIn)));
    ExclusiveWrite.run(execution.newRun(), targets, device.backend());
  }

  /**
   * The uint8 array over device memory that another library owns; see {@link
   * ForeignStorages#ofDevice}.
   */
  public static ArrayHandle borrow(
      DeviceMemory memory, List<? extends DeviceMemory> overlapping, DeviceHandle device) {
    Layout layout = Layout.dense(new long[] {memory.byteSize()}, 1);
    return ArrayHandle.of(
        DType.UINT8, ForeignStorages.ofDevice(memory, overlapping), layout, device);
  }

  private static Layout bytesOf(ArrayHandle array) {
    Layout elements = array.layout();
    long[] shape = Arrays.copyOf(elements.shape(), elements.rank() + 1);
    long[] strides = Arrays.copyOf(elements.strides(), shape.length);
    shape[elements.rank()] = array.dtype().byteSize();
    strides[elements.rank()] = 1;
    return new Layout(shape, strides, elements.offset());
  }

  /** A back end whose only kernel is the borrower's. */
  private record Borrower(Backend device, List<Access> accesses, Consumer<List<Binding>> work)
      implements Backend, Backend.Executable {
    @Override
    public DeviceMemory.@Nullable Space memory() {
      return device.memory();
    }

    @Override
    public Executable prepare(Kernel kernel) {
      return this;
    }

    @Override
    public void run(@Nullable Binding[] slots) {
      List<Binding> places = new ArrayList<>();
      for (Access access : accesses) {
        Binding slot = Objects.requireNonNull(slots[access.slot()]);
        places.add(new Binding(slot.buffer(), slot.origin() + access.layout().offset()));
      }
      work.accept(places);
    }

    @Override
    public String summary() {
      return "code from outside";
    }

    @Override
    public String source() {
      return "";
    }
  }
}
