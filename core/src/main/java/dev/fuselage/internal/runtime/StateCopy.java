package dev.fuselage.internal.runtime;

import dev.fuselage.internal.graph.Port;
import dev.fuselage.internal.graph.View;
import dev.fuselage.internal.memory.Element;
import dev.fuselage.internal.plan.Access;
import dev.fuselage.internal.plan.Kernel;
import dev.fuselage.internal.plan.Producer;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Moves one array of a loop's state between the loop's own memory and slots from outside it. */
final class StateCopy {
  private final Element element;
  private final boolean isInward;
  private final List<Access> places = new ArrayList<>();
  private final List<Backend.Executable> kernels = new ArrayList<>();

  /** Whether the array lies outside as it does in the loop. */
  private final boolean liesAlike;

  /** Takes the place outside of each of the array's fields. */
  StateCopy(Port array, Iterator<Access> outside, boolean isInward, Backend backend) {
    this.element = array.node().element();
    this.isInward = isInward;
    boolean alike = !element.hasPadding();
    for (View field : array.fields()) {
      Access place = outside.next();
      places.add(place);
      alike &=
          place.slot() == places.getFirst().slot()
              && place.layout().equals(field.layout().shifted(start()));
      Access from = new Access(0, field.type(), isInward ? place.layout() : field.layout());
      Access to = new Access(1, field.type(), isInward ? field.layout() : place.layout());
      Producer source = Producer.copying(array.shape(), List.of(from));
      kernels.add(backend.prepare(new Kernel.Loop(source, List.of(to), null)));
    }
    this.liesAlike = alike;
  }

  /** The memory outside, if steps can work on it as quickly as on the loop's own; or else null. */
  @Nullable Binding inPlace(@Nullable Binding[] outside) {
    return liesAlike
            && outside[places.getFirst().slot()] instanceof Binding memory
            && (memory.buffer().residence() != null
                || memory.buffer().array() == null
                || memory.buffer().array(element.carrier()) != null)
        ? new Binding(memory.buffer(), memory.origin() + start())
        : null;
  }

  /** Copies the array, with {@code pair} as room for the two slots of a kernel. */
  void run(Binding own, @Nullable Binding[] outside, @Nullable Binding[] pair) {
    for (int i = 0; i < kernels.size(); i++) {
      pair[isInward ? 0 : 1] = outside[places.get(i).slot()];
      pair[isInward ? 1 : 0] = own;
      kernels.get(i).run(pair);
    }
  }

  private long start() {
    return places.getFirst().layout().offset() - element.field(0).offset();
  }
}
