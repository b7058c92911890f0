package dev.fuselage.internal.runtime;

import dev.fuselage.internal.graph.Definition;
import dev.fuselage.internal.graph.Node;
import dev.fuselage.internal.graph.View;
import dev.fuselage.internal.memory.Buffer;
import dev.fuselage.internal.memory.LoopOperands;
import dev.fuselage.internal.memory.Region;
import dev.fuselage.internal.memory.Threshold;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Holds the memory that a short loop reads steady. Unlike {@link Sources} it never waits for a
 * lock, and so needs no order among them: where it cannot go on, its caller takes the long way.
 */
public final class HeldSources implements AutoCloseable {
  private static final long SMALL = Threshold.SMALL.value();

  private final List<Buffer> held = new ArrayList<>();
  private final @Nullable Buffer written;

  /** The caller holds the write lock of {@code written}. */
  public HeldSources(@Nullable Buffer written) {
    this.written = written;
  }

  /** The buffer on the host that holds a node's elements as they are, now locked; or null. */
  @Nullable Buffer hold(Node node) {
    Definition definition = node.definition();
    return definition instanceof Definition.Stored stored
            && lock(stored.buffer())
            && node.definition() == definition
        ? stored.buffer()
        : null;
  }

  /** The elements of a view of an evaluated node, now locked; or null. */
  @Nullable Region hold(View view) {
    if (hold(view.node()) instanceof Buffer buffer) {
      return new Region(buffer, view.type(), view.layout());
    }
    History history = History.of(view.node());
    if (!lock(history.buffer()) || !history.catchUp()) {
      return null;
    }
    Region present = new Region(history.buffer(), view.type(), view.layout());
    if (view.layout().size() == 0) {
      return present;
    }
    Binding old = history.restore(List.of(present));
    return new Region(old.buffer(), view.type(), view.layout().shifted(old.origin()));
  }

  /** Makes an operand of a view of a source, and tells so. */
  boolean bind(View view, LoopOperands operands, int operand) {
    Definition definition = view.node().definition();
    if (GeneratedSources.canBind(view.node(), definition, view.type(), view.layout())) {
      GeneratedSources.bind(view.node(), definition, view.layout(), operands, operand);
      return true;
    }
    Region region = hold(view);
    if (region == null) {
      return false;
    }
    if (operands.trySet(operand, region.buffer(), region.type(), region.layout(), 0)) {
      return true;
    }
    // A kernel takes more than a few such elements through tiles, with no copy of them all.
    if (region.layout().distinctSize() > SMALL) {
      return false;
    }
    operands.setCopy(operand, region);
    return true;
  }

  /** Unlocks everything, after which it can be used again. */
  @Override
  public void close() {
    for (int i = 0; i < held.size(); i++) {
      held.get(i).guard().lock().tryUnlockRead();
    }
    held.clear();
  }

  private boolean lock(Buffer buffer) {
    if (buffer != written) {
      if (buffer.guard().lock().tryReadLock() == 0) {
        return false;
      }
      held.add(buffer);
    }
    return buffer.residence() == null;
  }
}
