package dev.fuselage.internal.plan;

import dev.fuselage.internal.graph.Node;
import dev.fuselage.internal.graph.View;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.scalar.ScalarType;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/** Numbers the nodes that kernels touch in memory. */
final class Slots {
  private final Placement placement;
  private final List<Schedule.Slot> slots = new ArrayList<>();
  private final Map<Node, Integer> numbers = new IdentityHashMap<>();

  Slots(Placement placement) {
    this.placement = placement;
  }

  Access access(View view) {
    return access(view.node(), view.type(), view.layout());
  }

  Access access(Node node, ScalarType type, Layout layout) {
    Integer number = numbers.get(node);
    if (number == null) {
      number = slots.size();
      numbers.put(node, number);
      slots.add(new Schedule.Slot(node, placement.roleOf(node)));
    }
    return new Access(number, type, layout);
  }

  List<Access> accesses(List<View> views) {
    List<Access> accesses = new ArrayList<>(views.size());
    for (View view : views) {
      accesses.add(access(view));
    }
    return accesses;
  }

  List<Schedule.Slot> all() {
    return slots;
  }
}
