package dev.fuselage.internal.ops.order;

import dev.fuselage.Index;
import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.internal.array.ArrayHandle;
import dev.fuselage.internal.array.DTypes;
import dev.fuselage.internal.array.Forms;
import dev.fuselage.internal.array.Words;
import dev.fuselage.internal.graph.Algorithm;
import dev.fuselage.internal.memory.Element;
import dev.fuselage.internal.ops.index.IndexedArray;
import dev.fuselage.internal.ops.index.Offsets;
import dev.fuselage.internal.scalar.FunctionBuilder;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.ScalarType;
import dev.fuselage.internal.scalar.Value;
import dev.fuselage.internal.ufunc.Constants;
import dev.fuselage.internal.ufunc.Picks;
import dev.fuselage.type.DType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * {@link SortOrder} for an array of {@linkplain Words wide structs}. Their offsets stand for them,
 * and a comparison loops over their scalars as far as the first that differs.
 */
final class WideOrder {
  private static final IndexedArray PLACES = new IndexedArray(0, DType.INT64);
  private static final IndexedArray KINDS = PLACES.next(DType.INT64);

  private final NdArray offsets;
  private final NdArray scalarCount;

  /** Each scalar's place in its span, the number of that span, and then a span for each type. */
  private final List<NdArray> tables = new ArrayList<>();

  /** Takes two offsets and the count. */
  private final ScalarFunction before;

  WideOrder(NdArray structs) {
    Element element = DTypes.element(structs.dtype());
    List<Element.Field> scalars = element.fields();
    List<ScalarType> types = element.types().stream().distinct().toList();
    List<Picks> picks = new ArrayList<>();
    for (ScalarType type : types) {
      long[] ofType =
          scalars.stream().filter(s -> s.type() == type).mapToLong(Element.Field::offset).toArray();
      picks.add(new Picks(DTypes.of(type), ofType));
    }
    long[] places = new long[scalars.size()];
    long[] kinds = new long[places.length];
    for (int i = 0; i < places.length; i++) {
      int kind = types.indexOf(scalars.get(i).type());
      kinds[i] = kind;
      places[i] = scalars.get(i).offset() - picks.get(kind).lowest();
    }
    Collections.addAll(tables, Nd.array(places), Nd.array(kinds));
    picks.forEach(ofType -> tables.add(ofType.span(structs)));
    this.offsets = Offsets.of(ArrayHandle.of(structs).layout());
    this.scalarCount = Constants.of(places.length);
    this.before = ScalarFunction.of(Collections.nCopies(3, ScalarType.I64), this::compare);
  }

  /** Numbers that are ordered as the structs of a vector are, and equal where they are. */
  static NdArray ranks(NdArray vector) {
    NdArray order = new WideOrder(vector).argsort();
    NdArray first = Nd.ones(DType.BOOL, Math.min(vector.size(), 1));
    NdArray rises = new WideOrder(vector.take(order)).rises();
    return Tallies.add(vector.size(), order, Nd.concatenate(first, rises).cumsum());
  }

  /** The stable order along the last axis. */
  NdArray argsort() {
    List<NdArray> operands = new ArrayList<>(List.of(offsets, scalarCount));
    operands.addAll(tables);
    Algorithm sort = new Algorithm.ArgsortBy(before, 1, tables.size());
    return Forms.call(DType.INT64, offsets.shape(), sort, operands);
  }

  /** Whether each struct of a vector comes before the next. */
  private NdArray rises() {
    return Forms.map(
        DType.BOOL,
        before,
        List.of(offsets.slice(Index.to(-1)), offsets.slice(Index.from(1)), scalarCount),
        tables);
  }

  private List<Value> compare(FunctionBuilder f, List<Value> x) {
    return f.loop(
            f.constant(true),
            List.of(f.constant(false), f.constant(ScalarType.I64, 0)),
            (active, state) -> {
              Value at = state.get(1).mul(Long.BYTES);
              Value place = PLACES.load(active, at).getFirst();
              Value kind = KINDS.load(active, at).getFirst();
              Value less = f.constant(false);
              Value greater = less;
              IndexedArray span = KINDS;
              for (int i = 0; i < tables.size() - 2; i++) {
                span = span.next(tables.get(2 + i).dtype());
                Value wanted = active.and(kind.eq(i));
                List<Value> a = span.load(wanted, x.get(0).add(place));
                List<Value> b = span.load(wanted, x.get(1).add(place));
                less = less.or(wanted.and(SortOrder.before(span.dtype(), a, b)));
                greater = greater.or(wanted.and(SortOrder.before(span.dtype(), b, a)));
              }
              Value next = state.get(1).add(1);
              return new FunctionBuilder.Next(
                  less.or(greater).not().and(next.lt(x.get(2))), List.of(less, next));
            })
        .subList(0, 1);
  }
}
