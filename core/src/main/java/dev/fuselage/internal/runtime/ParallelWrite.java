package dev.fuselage.internal.runtime;

import dev.fuselage.internal.graph.Definition;
import dev.fuselage.internal.graph.Graph;
import dev.fuselage.internal.graph.Narrowing;
import dev.fuselage.internal.graph.Node;
import dev.fuselage.internal.graph.Undo;
import dev.fuselage.internal.graph.View;
import dev.fuselage.internal.memory.Buffer;
import dev.fuselage.internal.memory.Element;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.memory.Shapes;
import dev.fuselage.internal.memory.Threshold;
import dev.fuselage.internal.plan.Planner;
import dev.fuselage.internal.scalar.Instruction;
import dev.fuselage.internal.scalar.ScalarFunction;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/**
 * Runs a function that stores to tables, at every index of a shape.
 *
 * <p>Nobody knows beforehand where it will store, yet older versions must stay as they are. So the
 * tables that it may write are saved whole, unless they are far larger than the loop. Then it keeps
 * a {@link Journal} of what it overwrites.
 */
public final class ParallelWrite {
  /** An inner loop may store any number of times, so its journal grows by this until it fits. */
  private static final int GROWTH = 8;

  private final ScalarFunction function;
  private final long[] shape;
  private final Backend backend;
  private final List<View> tables = new ArrayList<>();
  private final Map<Storage, Written> written = new LinkedHashMap<>();

  /** The arrays of one storage that the function stores to, and their fields by table number. */
  private record Written(Node standIn, List<Destination> arrays, Map<Integer, View> tables) {
    long byteCount() {
      return Math.min(arrays.stream().mapToLong(Destination::byteCount).sum(), standIn.byteSize());
    }
  }

  /** Each field of each of {@code arrays} is one of the function's tables. */
  public ParallelWrite(
      ScalarFunction function, long[] shape, List<Destination> arrays, Backend backend) {
    this.function = function;
    this.shape = shape;
    this.backend = backend;
    BitSet stored = function.writtenTables();
    int number = 0;
    for (Destination array : arrays) {
      int end = number + array.element().fields().size();
      if (!stored.get(number, end).isEmpty()) {
        written.computeIfAbsent(array.storage(), ParallelWrite::nothingOf).arrays().add(array);
      }
      number = end;
    }
    arrays.forEach(this::addTables);
  }

  /** Runs it on a view for each parameter. */
  public void run(List<View> operands) {
    long mostEntries =
        Math.min(bytesToSave() / Threshold.BYTES_PER_JOURNAL_ENTRY.value(), Journal.MOST_ENTRIES);
    long stores = function.tableAccesses().stream().filter(Instruction::writes).count();
    long entries = Math.min(Shapes.size(shape), Integer.MAX_VALUE) * stores;
    List<View> inputs = operands;
    if (entries > 0 && entries <= mostEntries) {
      // An operand may be an old version of a table, which a journal shows only after the loop.
      inputs = operands.stream().map(this::detached).toList();
      for (; entries <= mostEntries; entries *= GROWTH) {
        if (tryWithJournal(inputs, new Journal(entries))) {
          return;
        }
      }
    }
    execute(function, inputs, tables, this::saveArrays);
  }

  private static Written nothingOf(Storage storage) {
    return new Written(
        ExclusiveWrite.standInFor(storage), new ArrayList<>(), new LinkedHashMap<>());
  }

  private void addTables(Destination array) {
    Written target = written.get(array.storage());
    Node node = target != null ? target.standIn() : array.storage().current();
    for (Element.Field field : array.element().fields()) {
      tables.add(new View(node, field.type(), array.layout().shifted(field.offset())));
      if (target != null) {
        target.tables().put(tables.size() - 1, tables.getLast());
      }
    }
  }

  /** What a journal would spare; nothing on a device, which copies very quickly. */
  private long bytesToSave() {
    long bytes = 0;
    for (Map.Entry<Storage, Written> target : written.entrySet()) {
      bytes += target.getKey().current().mayHaveReaders() ? target.getValue().byteCount() : 0;
    }
    return backend.memory() == null && bytes >= Threshold.JOURNALED_BYTES.value() ? bytes : 0;
  }

  private View detached(View operand) {
    Definition definition = operand.node().definition();
    return definition instanceof Definition.Constant || definition instanceof Definition.Positions
        ? operand
        : InPlaceWrite.copies(List.of(operand), backend).getFirst();
  }

  /** Runs the function and tells so, or else leaves the tables as they were. */
  private boolean tryWithJournal(List<View> operands, Journal journal) {
    List<View> withJournal = new ArrayList<>(tables);
    withJournal.add(journal.table());
    List<Runnable> rollbacks = new ArrayList<>();
    try {
      execute(
          Journal.keptBy(function, tables.size()),
          operands,
          withJournal,
          (storage, buffer) -> {
            Undo undo = journal.undoOf(targetOf(storage).tables());
            storage.preserve(buffer, undo.byteSize(), () -> undo);
            Consumer<Buffer> rollback = same -> undo.apply(same, 0);
            rollbacks.add(() -> ExclusiveWrite.underWriteLock(buffer, rollback));
          });
      return true;
    } catch (Journal.Full _) {
      rollbacks.forEach(Runnable::run);
      return false;
    }
  }

  private void saveArrays(Storage storage, Buffer buffer) {
    Written target = targetOf(storage);
    if (2 * target.byteCount() > buffer.byteSize()) {
      storage.preserveAll(buffer);
    } else {
      target.arrays().forEach(array -> array.preserve(buffer));
    }
  }

  private Written targetOf(Storage storage) {
    return Objects.requireNonNull(written.get(storage));
  }

  private void execute(
      ScalarFunction body,
      List<View> operands,
      List<View> allTables,
      BiConsumer<Storage, Buffer> preserve) {
    Definition map = new Definition.Map(Layout.dense(shape, 1), body, operands, allTables);
    Node loop = new Node(Element.of(List.of()), Shapes.size(shape), map);
    List<ExclusiveWrite.Target> targets = new ArrayList<>();
    written.forEach(
        (storage, target) ->
            targets.add(
                new ExclusiveWrite.Target(
                    target.standIn(), storage, 0, buffer -> preserve.accept(storage, buffer))));
    Graph graph = Narrowing.graphOf(List.of(loop));
    Execution execution = new Execution(Planner.plan(graph, List.of(loop)), backend);
    Execution.Run run = execution.newRun();
    ExclusiveWrite.run(run, targets, backend);
    Evaluator.keepIntermediates(graph, execution, run);
  }
}
