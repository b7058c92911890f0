package dev.fuselage.internal.transform.map;

import dev.fuselage.NdArray;
import dev.fuselage.internal.array.DTypes;
import dev.fuselage.internal.array.Forms;
import dev.fuselage.internal.derivative.LoopPruning;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.ScalarType;
import dev.fuselage.internal.scalar.Value;
import dev.fuselage.type.DType;
import dev.fuselage.type.StructBuilder;
import dev.fuselage.type.StructType;
import java.util.Arrays;
import java.util.List;

/** A derived function, which is applied to only those of some operands and tables that it uses. */
final class Formula {
  private final ScalarFunction function;
  private final Usage usage;

  Formula(ScalarFunction given) {
    ScalarFunction pruned = LoopPruning.of(given);
    this.usage = new Usage(List.of(pruned), Integer.MAX_VALUE);
    this.function = usage.narrowed(pruned);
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
    return usage.hasOperand(number);
  }

  /** Whether it neither loads nor loops, and so is safe and cheap on any operands. */
  boolean isArithmetic() {
    return !function.asWritten().usesTables() && !function.asWritten().loops();
  }

  /** An array for each result, of the space's shape. */
  List<NdArray> map(long[] space, List<NdArray> allOperands, List<NdArray> allTables) {
    List<NdArray> used = usage.operandsAmong(allOperands);
    List<NdArray> tables = usage.tablesAmong(allTables);
    List<ScalarType> types = function.resultTypes();
    if (function.asWritten().isIdentity()) {
      return used.stream().map(array -> filling(space, array)).toList();
    }
    if (types.size() == 1) {
      DType dtype = DTypes.of(types.getFirst());
      return List.of(filling(space, Forms.lazyMap(dtype, function, used, tables)));
    }
    StructBuilder fields = StructType.builder();
    for (int field = 0; field < types.size(); field++) {
      fields.field("f" + field, DTypes.of(types.get(field)));
    }
    StructType tuple = fields.build();
    NdArray all = filling(space, Forms.lazyMap(tuple, function, used, tables));
    return tuple.names().stream().map(all::field).toList();
  }

  private static NdArray filling(long[] space, NdArray array) {
    return Arrays.equals(array.shape(), space) ? array : array.broadcastTo(space);
  }
}
