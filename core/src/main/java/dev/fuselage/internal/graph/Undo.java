package dev.fuselage.internal.graph;

import dev.fuselage.internal.memory.Allocator;
import dev.fuselage.internal.memory.Buffer;
import dev.fuselage.internal.memory.Copies;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.memory.Region;
import dev.fuselage.internal.scalar.ScalarType;
import java.util.Arrays;

/** The bytes that one write replaced. */
public interface Undo {

  /** The first byte that the write may have changed. */
  long start();

  /** The byte after the last that it may have changed. */
  long end();

  /** The memory that this record holds. */
  long byteSize();

  /** Puts the bytes back into a copy of the buffer that begins at byte {@code origin}. */
  void apply(Buffer copy, long origin);

  /** Saves a region that is not empty. */
  static Undo save(Region region) {
    Layout dense = Layout.dense(region.layout().shape(), region.type().byteSize());
    Region saved =
        new Region(Allocator.allocate(region.type(), dense.size()), region.type(), dense);
    Copies.copy(region, saved);
    return new Strided(saved, region.layout());
  }

  /** Saves the elements at these byte offsets, skipping negative ones. */
  static Undo save(Buffer buffer, ScalarType type, long[] offsets, long shift) {
    long[] places = Arrays.stream(offsets).filter(at -> at >= 0).map(at -> at + shift).toArray();
    long[] bits = Arrays.stream(places).map(at -> buffer.get(type, at)).toArray();
    long start = Arrays.stream(places).min().orElse(0);
    long end = Arrays.stream(places).max().orElse(-type.byteSize()) + type.byteSize();
    return new Scattered(type, Buffer.ofArray(places), Buffer.ofArray(bits), start, end);
  }

  /** The elements of a view. */
  record Strided(Region saved, Layout place) implements Undo {
    @Override
    public long start() {
      return place.lowest();
    }

    @Override
    public long end() {
      return place.highest() + saved.type().byteSize();
    }

    @Override
    public long byteSize() {
      return saved.buffer().byteSize();
    }

    @Override
    public void apply(Buffer copy, long origin) {
      Copies.copy(saved, new Region(copy, saved.type(), place.shifted(-origin)));
    }
  }

  /** Elements at arbitrary places; both buffers hold longs. */
  record Scattered(ScalarType type, Buffer places, Buffer bits, long start, long end)
      implements Undo {
    @Override
    public long byteSize() {
      return places.byteSize() + bits.byteSize();
    }

    @Override
    public void apply(Buffer copy, long origin) {
      for (long at = 0; at < places.byteSize(); at += Long.BYTES) {
        copy.set(type, places.get(ScalarType.I64, at) - origin, bits.get(ScalarType.I64, at));
      }
    }
  }
}
