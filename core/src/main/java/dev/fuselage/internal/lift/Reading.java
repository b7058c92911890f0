package dev.fuselage.internal.lift;

import static java.util.Objects.requireNonNull;

import dev.fuselage.NdArray;
import dev.fuselage.internal.array.ArrayHandle;
import dev.fuselage.internal.array.Forms;
import dev.fuselage.internal.record.ElementCodec;
import dev.fuselage.internal.record.Labels;
import dev.fuselage.internal.ufunc.Captures;
import dev.fuselage.type.DType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A lambda at one call: how it was lifted, and the values that it reaches now. */
final class Reading {
  private final Lifted lifted;
  private final Places places;
  private final @Nullable Object[] values;
  private final boolean usesText;
  private final PlainLoops plainLoops;

  /** Where the function's inputs are among the values of a route. */
  static final class Places {
    static final Places NONE = new Places(new int[0], new int[0], new int[0]);

    private final int[] scalars;
    private final int[] tables;

    /** For each table, what it was made from: an array of any kind, or a Vec. */
    private final int[] origins;

    private Places(int[] scalars, int[] tables, int[] origins) {
      this.scalars = scalars;
      this.tables = tables;
      this.origins = origins;
    }

    static Places of(Route route, List<Source> scalars, List<Source> tables) {
      return new Places(
          scalars.stream().mapToInt(route::numberOf).toArray(),
          tables.stream().mapToInt(route::numberOf).toArray(),
          tables.stream()
              .mapToInt(table -> route.numberOf(requireNonNull(table.origin())))
              .toArray());
    }
  }

  Reading(
      Lifted lifted,
      Places places,
      @Nullable Object[] values,
      boolean usesText,
      PlainLoops plainLoops) {
    this.lifted = lifted;
    this.places = places;
    this.values = values;
    this.usesText = usesText;
    this.plainLoops = plainLoops;
  }

  static Reading of(Refusal refusal) {
    return new Reading(refusal, Places.NONE, new Object[0], false, new PlainLoops());
  }

  Lifted lifted() {
    return lifted;
  }

  PlainLoops plainLoops() {
    return plainLoops;
  }

  /** The sorted labels of all its strings, or null if it looks at none. */
  @Nullable Labels labels(Use use) {
    if (!usesText) {
      return null;
    }
    return Labels.union(
        Stream.concat(
                use.codecs().stream().map(ElementCodec::labels),
                Arrays.stream(values)
                    .filter(TextQuery.class::isInstance)
                    .map(query -> ((TextQuery) query).needs()))
            .toList());
  }

  /** The same with the numbers and tables that depend on those labels. */
  Reading coded(@Nullable Labels labels) {
    if (labels == null) {
      return this;
    }
    @Nullable Object[] answered = values.clone();
    Arrays.setAll(
        answered, i -> values[i] instanceof TextQuery query ? query.answer(labels) : values[i]);
    return new Reading(lifted, places, answered, false, plainLoops);
  }

  NdArray table(int number) {
    return (NdArray) valueAt(places.tables[number]);
  }

  List<NdArray> tables() {
    List<NdArray> tables = new ArrayList<>(places.tables.length);
    for (int number = 0; number < places.tables.length; number++) {
      tables.add(table(number));
    }
    return tables;
  }

  /** The array of rows of which a table is a copy, if it is one. */
  Object @Nullable [] matrixOf(int table) {
    return valueAt(places.origins[table]) instanceof Object[] rows ? rows : null;
  }

  /** The bits of each scalar, or null if one is a traced value that has none yet. */
  long @Nullable [] scalarBits() {
    long[] bits = new long[places.scalars.length];
    for (int i = 0; i < bits.length; i++) {
      Object value = valueAt(places.scalars[i]);
      if (value instanceof NdArray word) {
        OptionalLong known = ArrayHandle.of(word).constantBits();
        if (known.isEmpty()) {
          return null;
        }
        bits[i] = known.getAsLong();
      } else {
        bits[i] = Primitives.bitsOf(value);
      }
    }
    return bits;
  }

  /** The scalars and the tables as the operands of a lazy array. */
  Captures captures() {
    List<NdArray> scalars = new ArrayList<>(places.scalars.length);
    for (int place : places.scalars) {
      Object value = valueAt(place);
      scalars.add(
          value instanceof NdArray traced
              ? traced
              : Forms.constant(DType.of(value.getClass()), Primitives.bitsOf(value)));
    }
    return new Captures(scalars, tables(), null);
  }

  private Object valueAt(int place) {
    return requireNonNull(values[place]);
  }
}
