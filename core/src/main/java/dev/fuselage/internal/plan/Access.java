package dev.fuselage.internal.plan;

import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.scalar.ScalarType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** Elements that a kernel reads or writes, in one of its schedule's slots. */
public record Access(int slot, ScalarType type, Layout layout) implements Input {

  /** The first byte touched, of an access that is not empty. */
  public long start() {
    return layout.lowest();
  }

  /** The byte after the last one touched. */
  public long end() {
    return layout.highest() + type.byteSize();
  }

  public static List<Access> relaid(List<Access> accesses, UnaryOperator<Layout> change) {
    List<Access> changed = new ArrayList<>(accesses.size());
    for (Access access : accesses) {
      changed.add(access.with(change.apply(access.layout())));
    }
    return changed;
  }

  public Access with(Layout other) {
    return new Access(slot, type, other);
  }
}
