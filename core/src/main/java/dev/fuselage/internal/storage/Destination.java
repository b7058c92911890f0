package dev.fuselage.internal.storage;

import dev.fuselage.internal.graph.Undo;
import dev.fuselage.internal.memory.Buffer;
import dev.fuselage.internal.memory.Element;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.memory.Region;
import java.util.List;

/** Elements of a storage that are to be written; the layout gives the start of each. */
public record Destination(Storage storage, Element element, Layout layout) {

  /** Where each field goes. */
  public List<Layout> places() {
    return element.places(layout);
  }

  long byteCount() {
    return layout.size() * element.byteSize();
  }

  /** Preserves the storage's version; the caller holds its monitor and the buffer's write lock. */
  void preserve(Buffer buffer) {
    if (layout.size() == 0 || !storage.current().mayHaveReaders()) {
      return;
    }
    for (Element.Field field : element.fields()) {
      Region region = new Region(buffer, field.type(), layout.shifted(field.offset()));
      storage.preserve(buffer, byteCount(), () -> Undo.save(region));
    }
  }
}
