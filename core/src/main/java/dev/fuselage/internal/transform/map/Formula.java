package dev.fuselage.internal.transform.map;

import dev.fuselage.NdArray;
import dev.fuselage.internal.array.DTypes;
import dev.fuselage.internal.array.Forms;
import dev.fuselage.internal.derivative.LoopPruning;
import dev.fuselage.internal.scalar.FunctionBuilder;
import dev.fuselage.internal.scalar.Instruction;
import dev.fuselage.internal.scalar.Operation;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.ScalarType;
import dev.fuselage.internal.scalar.Value;
import dev.fuselage.type.DType;
import dev.fuselage.type.StructBuilder;
import dev.fuselage.type.StructType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/** A derived function, which is applied to only those of some operands and tables that it uses. */
final class Formula {
  private final ScalarFunction function;
  private final BitSet operands;
  private final BitSet tables = new BitSet();

  /** The table that it adds to, if any, must have a higher number than those that it loads. */
  Formula(ScalarFunction given) {
    ScalarFunction pruned = LoopPruning.of(given);
    this.operands = pruned.asWritten().usedParameters();
    noteLoads(pruned);
    FunctionBuilder builder = new FunctionBuilder();
    List<Value> arguments = new ArrayList<>();
    for (ScalarType type : pruned.parameters()) {
      arguments.add(
          operands.get(arguments.size()) ? builder.parameter(type) : builder.fromBits(type, 0));
    }
    this.function =
        builder.build(
            builder.inline(
                pruned,
                arguments,
                builder.constant(true),
                table -> tables.get(0, table).cardinality()));
  }

  /** Some of a function's results. */
  static Formula of(ScalarFunction function, int... results) {
    return new Formula(
        ScalarFunction.of(
            function.parameters(),
            (builder, arguments) -> {
              List<Value> all = builder.inline(function, arguments);
              return Arrays.stream(results).mapToObj(all::get).toList();
            }));
  }

  boolean usesOperand(int number) {
    return operands.get(number);
  }

  /** Whether it neither loads nor loops, and so is safe and cheap on any operands. */
  boolean isArithmetic() {
    return tables.isEmpty() && !function.asWritten().loops();
  }

  /** An array for each result, of the space's shape. */
  List<NdArray> map(long[] space, List<NdArray> allOperands, List<NdArray> allTables) {
    List<NdArray> used = pick(allOperands, operands);
    List<ScalarType> types = function.resultTypes();
    if (function.asWritten().isIdentity()) {
      return used.stream().map(array -> filling(space, array)).toList();
    }
    if (types.size() == 1) {
      DType dtype = DTypes.of(types.getFirst());
      return List.of(filling(space, Forms.lazyMap(dtype, function, used, pick(allTables, tables))));
    }
    StructBuilder fields = StructType.builder();
    for (int field = 0; field < types.size(); field++) {
      fields.field("f" + field, DTypes.of(types.get(field)));
    }
    StructType tuple = fields.build();
    NdArray all = filling(space, Forms.lazyMap(tuple, function, used, pick(allTables, tables)));
    return tuple.names().stream().map(all::field).toList();
  }

  /** The 1-d array that it adds to. */
  NdArray addAt(
      DType dtype, long size, long[] space, List<NdArray> allOperands, List<NdArray> allTables) {
    return Forms.addAt(
        dtype, size, space, function, pick(allOperands, operands), pick(allTables, tables));
  }

  private void noteLoads(ScalarFunction within) {
    for (Instruction instruction : within.asWritten().instructions()) {
      if (instruction.operation() instanceof Operation.Load(int table)) {
        tables.set(table);
      } else if (instruction.operation() instanceof Operation.Loop(ScalarFunction body)) {
        noteLoads(body);
      }
    }
  }

  private static NdArray filling(long[] space, NdArray array) {
    return Arrays.equals(array.shape(), space) ? array : array.broadcastTo(space);
  }

  private static List<NdArray> pick(List<NdArray> arrays, BitSet numbers) {
    return numbers.stream().mapToObj(arrays::get).toList();
  }
}
