package dev.fuselage.internal.ufunc;

import dev.fuselage.internal.array.DTypes;
import dev.fuselage.type.DType;
import dev.fuselage.type.StructType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Where a cast takes each number of an element from, by NumPy's rules for structs. Fields pair by
 * position; a number goes to every field; a struct of one field stands for its first number. An
 * array field is broadcast to its partner's shape, cut where it is longer and filled with zeros
 * where it is shorter.
 */
final class NumberPairs {
  private NumberPairs() {}

  /**
   * A part of an element.
   *
   * @param offset in bytes
   * @param scalar the position of its first scalar among the element's
   */
  record Place(DType dtype, long offset, int scalar) {
    int scalarCount() {
      return DTypes.element(dtype).fields().size();
    }
  }

  /** A field of a struct, and the place of its first item. */
  private record Member(StructType.Field field, Place first) {
    Place item(long index) {
      return new Place(
          first.dtype(),
          first.offset() + index * first.dtype().byteSize(),
          first.scalar() + (int) index * first.scalarCount());
    }

    /** The item that goes to item {@code index} of an array of {@code shape}, if there is one. */
    @Nullable Place itemFor(long index, List<Long> shape) {
      List<Long> own = field.shape();
      long rest = index;
      long source = 0;
      long step = 1;
      for (int back = 1; back <= Math.min(own.size(), shape.size()); back++) {
        long extent = own.get(own.size() - back);
        long along = extent == 1 ? 0 : rest % shape.get(shape.size() - back);
        if (along >= extent) {
          return null;
        }
        rest /= shape.get(shape.size() - back);
        source += along * step;
        step *= extent;
      }
      return field.count() == 0 ? null : item(source);
    }
  }

  /**
   * Gives each number of {@code to} in order, after its source, which is null for a zero. The cast
   * must be possible.
   */
  static void forEach(DType from, DType to, BiConsumer<@Nullable Place, Place> action) {
    pair(new Place(from, 0, 0), new Place(to, 0, 0), action);
  }

  private static void pair(
      @Nullable Place from, Place to, BiConsumer<@Nullable Place, Place> action) {
    List<Member> sources = from == null ? List.of() : membersOf(from);
    List<Member> targets = membersOf(to);
    if (targets.isEmpty() && sources.isEmpty()) {
      action.accept(from, to);
    } else if (targets.isEmpty()) {
      pair(sources.getFirst().itemFor(0, List.of()), to, action);
    }
    for (int i = 0; i < targets.size(); i++) {
      StructType.Field field = targets.get(i).field();
      for (long item = 0; item < field.count(); item++) {
        Place source = sources.isEmpty() ? from : sources.get(i).itemFor(item, field.shape());
        pair(source, targets.get(i).item(item), action);
      }
    }
  }

  /** None, for a number. */
  private static List<Member> membersOf(Place place) {
    if (!(place.dtype() instanceof StructType struct)) {
      return List.of();
    }
    List<Member> members = new ArrayList<>();
    int scalar = place.scalar();
    for (StructType.Field field : struct.fields()) {
      Place first = new Place(field.dtype(), place.offset() + field.offset(), scalar);
      members.add(new Member(field, first));
      scalar += (int) field.count() * first.scalarCount();
    }
    return members;
  }
}
