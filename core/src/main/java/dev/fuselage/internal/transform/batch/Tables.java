package dev.fuselage.internal.transform.batch;

import dev.fuselage.internal.graph.View;
import dev.fuselage.internal.plan.Lists;
import dev.fuselage.internal.scalar.FunctionBuilder;
import dev.fuselage.internal.scalar.Instruction;
import dev.fuselage.internal.scalar.Operation;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.ScalarType;
import dev.fuselage.internal.scalar.Value;
import java.util.ArrayList;
import java.util.List;

/**
 * The tables of a function, for all examples. A table that varies holds every example's, so the
 * function takes <em>shifts</em>: I64 arguments that it adds to the offsets of its loads.
 */
final class Tables {
  private static final int SHARED = -1;

  private final Batch batch;
  private final List<View> views;

  /** The distance between examples, for each shift. Tables with the same distance share one. */
  private final List<Long> strides = new ArrayList<>();

  private final List<Integer> shiftOfTable = new ArrayList<>();

  Tables(Batch batch, List<View> tables) {
    this.batch = batch;
    this.views = tables.stream().map(batch::table).toList();
    for (int i = 0; i < tables.size(); i++) {
      addTable(batch.varies(tables.get(i)) ? views.get(i).layout().stride(0) : 0);
    }
  }

  /** Counts one more table, whose examples are this far apart. */
  void addTable(long stride) {
    if (stride != 0 && !strides.contains(stride)) {
      strides.add(stride);
    }
    shiftOfTable.add(stride == 0 ? SHARED : strides.indexOf(stride));
  }

  List<View> views() {
    return views;
  }

  int shiftCount() {
    return strides.size();
  }

  /** These operands of one example for all of them, and then the shifts. */
  List<View> operandsAndShifts(List<View> operands, long[] shape) {
    return Lists.concat(
        batch.views(operands),
        strides.stream().map(stride -> batch.offsets(stride, shape)).toList());
  }

  /** The types, and then those of the shifts. */
  List<ScalarType> withShifts(List<ScalarType> types) {
    return Lists.concat(types, strides.stream().map(_ -> ScalarType.I64).toList());
  }

  /** The function that takes the shifts after its own parameters. */
  ScalarFunction takingShifts(ScalarFunction function) {
    int own = function.parameters().size();
    return strides.isEmpty()
        ? function
        : ScalarFunction.of(
            withShifts(function.parameters()),
            (f, x) -> inline(f, function, x.subList(0, own), x.subList(own, x.size())));
  }

  /** Copies the function into another, with its loads shifted, those in its loops too. */
  List<Value> inline(
      FunctionBuilder f, ScalarFunction function, List<Value> arguments, List<Value> shifts) {
    ScalarFunction written = function.asWritten();
    List<Value> values = new ArrayList<>();
    for (Instruction instruction : written.instructions()) {
      List<Value> inputs = instruction.inputs().stream().map(values::get).toList();
      values.add(
          instruction.operation() instanceof Operation.Parameter(int index)
              ? arguments.get(index)
              : copy(f, instruction, new ArrayList<>(inputs), shifts));
    }
    return written.results().stream().map(values::get).toList();
  }

  private Value copy(FunctionBuilder f, Instruction old, List<Value> inputs, List<Value> shifts) {
    Instruction instruction = old;
    if (old.operation() instanceof Operation.TableAccess access
        && shiftOfTable.get(access.table()) != SHARED) {
      inputs.set(1, inputs.get(1).add(shifts.get(shiftOfTable.get(access.table()))));
    } else if (old.operation() instanceof Operation.Loop(ScalarFunction body)
        && body.usesTables()) {
      // The shifts are further invariants of the loop.
      instruction = new Instruction(new Operation.Loop(takingShifts(body)), old.type(), List.of());
      inputs.addAll(shifts);
    }
    return f.copy(instruction, inputs, f.constant(true), table -> table);
  }
}
