package dev.fuselage.internal.plan;

import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.ScalarType;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * The fused element-wise part of a kernel: a function, applied at every index of a shape.
 *
 * @param space the loop's shape, as a dense layout of one-byte elements
 * @param inputs one for each parameter; every layout has the loop's shape
 * @param tables what the function's loads and stores reach, from each layout's offset
 */
public record Producer(
    Layout space, ScalarFunction function, List<Input> inputs, List<Access> tables) {

  /** The producer whose results are its inputs. */
  public static Producer copying(long[] shape, List<? extends Input> inputs) {
    List<ScalarType> types = new ArrayList<>(inputs.size());
    for (Input input : inputs) {
      types.add(input.type());
    }
    return new Producer(
        Layout.dense(shape, 1), ScalarFunction.identity(types), List.copyOf(inputs), List.of());
  }

  public long[] shape() {
    return space.shape();
  }

  /** The same function over another shape, with each input's layout changed to match. */
  public Producer relaid(UnaryOperator<Layout> change) {
    List<Input> changed = new ArrayList<>(inputs.size());
    for (Input input : inputs) {
      changed.add(input.relaid(change));
    }
    return new Producer(Layout.dense(change.apply(space).shape(), 1), function, changed, tables);
  }

  public Producer withoutUnusedInputs() {
    return new Producer(
        space,
        function.withoutUnusedParameters(),
        function.usedParameters().stream().mapToObj(inputs::get).toList(),
        tables);
  }

  /** The inputs that come from memory, then the tables. */
  public List<Access> reads() {
    List<Access> reads = new ArrayList<>();
    for (Input input : inputs) {
      if (input instanceof Access access) {
        reads.add(access);
      }
    }
    reads.addAll(tables);
    return reads;
  }

  /** The tables that the function writes, and the others in the same memory. */
  public BitSet changingTables() {
    BitSet changing = new BitSet(0);
    if (function.writes()) {
      BitSet slots = writtenSlots();
      for (int table = 0; table < tables.size(); table++) {
        changing.set(table, slots.get(tables.get(table).slot()));
      }
    }
    return changing;
  }

  /** The slots of the tables that the function writes to. */
  public BitSet writtenSlots() {
    BitSet slots = new BitSet();
    function.writtenTables().stream().forEach(table -> slots.set(tables.get(table).slot()));
    return slots;
  }
}
