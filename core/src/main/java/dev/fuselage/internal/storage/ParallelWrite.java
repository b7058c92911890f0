package dev.fuselage.internal.storage;

import dev.fuselage.internal.graph.Definition;
import dev.fuselage.internal.graph.Graph;
import dev.fuselage.internal.graph.Narrowing;
import dev.fuselage.internal.graph.Node;
import dev.fuselage.internal.graph.Undo;
import dev.fuselage.internal.graph.View;
import dev.fuselage.internal.memory.Buffer;
import dev.fuselage.internal.memory.Element;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.memory.Region;
import dev.fuselage.internal.memory.Shapes;
import dev.fuselage.internal.runtime.Backend;
import dev.fuselage.internal.runtime.Evaluator;
import dev.fuselage.internal.runtime.Execution;
import dev.fuselage.internal.runtime.InPlaceWrite;
import dev.fuselage.internal.scalar.ScalarFunction;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** Plans and runs a function that stores to tables, at every index of a shape. */
public final class ParallelWrite {
  /** An inner loop may store any number of times, so its journal grows by this until it fits. */
  private static final int GROWTH = 8;

  private final ScalarFunction function;
  private final long[] shape;
  private final LoopArrays arrays;
  private final Backend backend;
  private final List<View> tables = new ArrayList<>();
  private final Map<Storage, Node> standIns = new LinkedHashMap<>();

  public ParallelWrite(ScalarFunction function, long[] shape, LoopArrays arrays, Backend backend) {
    this.function = function;
    this.shape = shape;
    this.arrays = arrays;
    this.backend = backend;
    arrays.targets().forEach(target -> standIns.put(target, ExclusiveWrite.standInFor(target)));
    for (int i = 0; i < arrays.count(); i++) {
      addTables(arrays.get(i));
    }
  }

  /** Runs it on a view for each parameter. */
  public void run(List<View> operands) {
    // A device copies so quickly that a journal would spare nothing.
    long mostEntries = backend.memory() == null ? arrays.mostJournalEntries() : 0;
    long entries = Math.min(Shapes.size(shape), Integer.MAX_VALUE) * Journal.storesOf(function);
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
    execute(function, inputs, tables, arrays::save);
  }

  private void addTables(Destination array) {
    Node node = standIns.getOrDefault(array.storage(), array.storage().current());
    for (Element.Field field : array.element().fields()) {
      tables.add(new View(node, field.type(), array.layout().shifted(field.offset())));
    }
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
    Region log = journal.table();
    Node stored = Node.stored(Element.of(log.type()), log.layout().size(), log.buffer());
    withJournal.add(new View(stored, log.type(), log.layout()));
    List<Runnable> rollbacks = new ArrayList<>();
    try {
      execute(
          Journal.keptBy(function, tables.size()),
          operands,
          withJournal,
          (storage, buffer) -> {
            Undo undo = arrays.saveIn(journal, storage, buffer);
            Consumer<Buffer> rollback = same -> undo.apply(same, 0);
            rollbacks.add(() -> ExclusiveWrite.underWriteLock(buffer, rollback));
          });
      return true;
    } catch (Journal.Full _) {
      rollbacks.forEach(Runnable::run);
      return false;
    }
  }

  private void execute(
      ScalarFunction body,
      List<View> operands,
      List<View> allTables,
      BiConsumer<Storage, Buffer> preserve) {
    Definition map = new Definition.Map(Layout.dense(shape, 1), body, operands, allTables);
    Node loop = new Node(Element.of(List.of()), Shapes.size(shape), map);
    List<ExclusiveWrite.Target> targets = new ArrayList<>();
    standIns.forEach(
        (storage, standIn) ->
            targets.add(
                new ExclusiveWrite.Target(
                    standIn, storage, 0, buffer -> preserve.accept(storage, buffer))));
    Graph graph = Narrowing.graphOf(List.of(loop));
    Execution execution = new Execution(backend.plan(graph, List.of(loop), false), backend);
    Execution.Run run = execution.newRun();
    ExclusiveWrite.run(run, targets, backend);
    Evaluator.keepIntermediates(graph, execution, run);
  }
}
