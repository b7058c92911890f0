package dev.fuselage.internal.transform.map;

import dev.fuselage.NdArray;
import dev.fuselage.internal.scalar.FunctionBuilder;
import dev.fuselage.internal.scalar.Instruction;
import dev.fuselage.internal.scalar.Operation;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.ScalarType;
import dev.fuselage.internal.scalar.Value;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** The operands and tables that some derived functions use, so that a node reads no others. */
final class Usage {
  private final BitSet operands = new BitSet();
  private final BitSet tables = new BitSet();

  /** Tables from {@code tableLimit} on are not arrays that exist. */
  Usage(List<ScalarFunction> functions, int tableLimit) {
    for (ScalarFunction function : functions) {
      operands.or(function.asWritten().usedParameters());
      noteLoads(function, tableLimit);
    }
  }

  boolean hasOperand(int number) {
    return operands.get(number);
  }

  List<NdArray> operandsAmong(List<NdArray> all) {
    return operands.stream().mapToObj(all::get).toList();
  }

  List<NdArray> tablesAmong(List<NdArray> all) {
    return tables.stream().mapToObj(all::get).toList();
  }

  /** One of the functions, as a function of what is used. */
  ScalarFunction narrowed(ScalarFunction function) {
    FunctionBuilder builder = new FunctionBuilder();
    List<Value> arguments = new ArrayList<>();
    for (ScalarType type : function.parameters()) {
      arguments.add(
          operands.get(arguments.size()) ? builder.parameter(type) : builder.fromBits(type, 0));
    }
    return builder.build(
        builder.inline(
            function,
            arguments,
            builder.constant(true),
            table -> tables.get(0, table).cardinality()));
  }

  private void noteLoads(ScalarFunction function, int tableLimit) {
    for (Instruction instruction : function.asWritten().instructions()) {
      if (instruction.operation() instanceof Operation.Load(int table) && table < tableLimit) {
        tables.set(table);
      } else if (instruction.operation() instanceof Operation.Loop(ScalarFunction body)) {
        noteLoads(body, tableLimit);
      }
    }
  }
}
