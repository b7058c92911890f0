package dev.fuselage.internal.storage;

import static dev.fuselage.internal.scalar.ScalarType.BOOL;
import static dev.fuselage.internal.scalar.ScalarType.I64;

import dev.fuselage.internal.graph.Undo;
import dev.fuselage.internal.memory.Buffer;
import dev.fuselage.internal.memory.JavaArrays;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.memory.Region;
import dev.fuselage.internal.scalar.AtomicUpdate;
import dev.fuselage.internal.scalar.Failure;
import dev.fuselage.internal.scalar.FunctionBuilder;
import dev.fuselage.internal.scalar.Instruction;
import dev.fuselage.internal.scalar.Operation;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.ScalarType;
import dev.fuselage.internal.scalar.Value;
import java.util.List;
import java.util.Map;

/**
 * The elements that a parallel loop overwrote, as the loop itself noted them.
 *
 * <p>Before each store the loop loads the element, and then claims an entry with an atomic counter.
 * Any store to that element comes after some claim, so the earliest entry for it holds its value
 * from before the loop, however the threads interleave.
 */
final class Journal {
  /** The most entries that a journal can have. */
  static final long MOST_ENTRIES = JavaArrays.MAX_LENGTH / 4;

  // Positions in the log, and in each of its entries. An unused entry's table is 0.
  private static final int END = 0;
  private static final int CAPACITY = 1;
  private static final int FIRST_ENTRY = 2;
  private static final int OFFSET = 0;
  private static final int BITS = 1;
  private static final int TABLE_PLUS_ONE = 2;
  private static final int ENTRY_LENGTH = 3;

  private final long[] log;

  /** Stops a loop that has no entry left, before the store that needed one. */
  static final class Full extends RuntimeException {
    private static final long serialVersionUID = 1L;
  }

  /** A table whose offsets count from byte {@code origin} of its buffer. */
  record TableOrigin(ScalarType type, long origin) {}

  private record NoEntryLeft() implements Failure {
    @Override
    public RuntimeException toException(long[] details) {
      return new Full();
    }
  }

  Journal(long entries) {
    log = (long[]) JavaArrays.allocate(I64, Math.toIntExact(FIRST_ENTRY + entries * ENTRY_LENGTH));
    log[END] = FIRST_ENTRY;
    log[CAPACITY] = log.length;
  }

  /** The entries that one call of a function needs, if none of its stores is in a loop. */
  static long storesOf(ScalarFunction function) {
    return function.tableAccesses().stream().filter(Instruction::writes).count();
  }

  /** The function that does the same, and notes its stores in the journal at table {@code own}. */
  static ScalarFunction keptBy(ScalarFunction function, int own) {
    return function.replacingEach((f, instruction, inputs) -> copy(f, instruction, inputs, own));
  }

  /** The table for {@link #keptBy}. */
  Region table() {
    return new Region(Buffer.ofArray(log), I64, Layout.dense(new long[] {log.length}, Long.BYTES));
  }

  /**
   * The entries for some tables of one buffer, by their numbers. It follows the journal as that
   * fills, so it can stand for the loop before the loop runs. Its user holds the buffer's lock.
   */
  Undo undoOf(Map<Integer, TableOrigin> tables) {
    return new Entries(tables);
  }

  private static Value copy(FunctionBuilder f, Instruction original, List<Value> inputs, int own) {
    Instruction instruction = original;
    if (original.writes() && original.operation() instanceof Operation.Loop(ScalarFunction body)) {
      instruction =
          new Instruction(
              new Operation.Loop(keptBy(body, own)), original.type(), original.inputs());
    } else if (original.writes() && original.operation() instanceof Operation.TableAccess store) {
      Value guard = inputs.get(0);
      Value old = f.load(guard, store.table(), original.type(), inputs.get(1));
      addEntry(f, guard, own, store.table(), inputs.get(1), old);
    }
    return f.copy(instruction, inputs, f.constant(true), table -> table);
  }

  private static void addEntry(
      FunctionBuilder f, Value guard, int own, int table, Value offset, Value old) {
    Value start = f.constant(I64, 0);
    Value entry = f.atomic(guard, own, at(start, END), AtomicUpdate.ADD, start.like(ENTRY_LENGTH));
    Value capacity = f.load(guard, own, I64, at(start, CAPACITY));
    f.failIf(guard.and(entry.ge(capacity)), new NoEntryLeft());
    f.store(guard, own, at(entry, OFFSET), offset);
    f.store(guard, own, at(entry, BITS), (old.type() == BOOL ? old : old.bits()).to(I64));
    f.store(guard, own, at(entry, TABLE_PLUS_ONE), start.like(table + 1));
  }

  private static Value at(Value position, int further) {
    return position.add(further).mul(Long.BYTES);
  }

  private final class Entries implements Undo {
    private final Map<Integer, TableOrigin> tables;

    /** Takes the place in the buffer, the table and the old bits. */
    private interface Visitor {
      void visit(long place, TableOrigin table, long bits);
    }

    Entries(Map<Integer, TableOrigin> tables) {
      this.tables = tables;
    }

    @Override
    public long start() {
      long[] start = {Long.MAX_VALUE};
      latestFirst((place, _, _) -> start[0] = Math.min(start[0], place));
      return start[0];
    }

    @Override
    public long end() {
      long[] end = {0};
      latestFirst((place, table, _) -> end[0] = Math.max(end[0], place + table.type().byteSize()));
      return end[0];
    }

    @Override
    public long byteSize() {
      return (long) log.length * Long.BYTES;
    }

    @Override
    public void apply(Buffer copy, long origin) {
      latestFirst((place, table, bits) -> copy.set(table.type(), place - origin, bits));
    }

    private void latestFirst(Visitor visitor) {
      int end = (int) Math.min(log[END], log.length);
      for (int entry = end - ENTRY_LENGTH; entry >= FIRST_ENTRY; entry -= ENTRY_LENGTH) {
        if (tables.get((int) log[entry + TABLE_PLUS_ONE] - 1) instanceof TableOrigin table) {
          visitor.visit(table.origin() + log[entry + OFFSET], table, log[entry + BITS]);
        }
      }
    }
  }
}
