package dev.fuselage.internal.ops.index;

import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.internal.plan.Lists;
import dev.fuselage.internal.scalar.Value;
import dev.fuselage.internal.ufunc.Folding;
import dev.fuselage.internal.ufunc.Overload;
import dev.fuselage.type.DType;
import java.util.List;

/**
 * Updates by index as a sort and a scan, which write to no memory and so can be traced and
 * differentiated. The updates of one place are neighbours once sorted, and keep their order.
 */
public final class SortedUpdates {
  private final NdArray order;
  private final NdArray places;
  private final NdArray isFirst;
  private final NdArray isLast;

  /** Takes the int64 place of each update. A negative one is skipped. */
  public SortedUpdates(NdArray unsorted) {
    NdArray flat = unsorted.ravel();
    this.order = Nd.argsort(flat);
    this.places = Gathers.clamped(flat, order);
    NdArray end = Nd.ones(DType.BOOL, 1);
    NdArray borders = Nd.concatenate(end, places.slice("1:").notEqual(places.slice(":-1")), end);
    this.isFirst = borders.slice(":-1");
    this.isLast = borders.slice("1:");
  }

  /** The places in order, with 0 for one that is skipped. */
  public NdArray places() {
    return places.maximum(0);
  }

  /** The same for the last update of each place, and a negative number for the others. */
  public NdArray finalPlaces() {
    return Nd.where(isLast, places, -1);
  }

  /**
   * What its place holds after each update.
   *
   * @param update takes an element and then the operands, and gives the next element
   * @param before the elements at the {@link #places} before any update
   * @param operands each of the shape that the places were given in
   */
  public NdArray apply(Overload update, NdArray before, List<NdArray> operands) {
    List<NdArray> sorted =
        operands.stream().map(operand -> Gathers.clamped(operand.ravel(), order)).toList();
    NdArray isSkipped = places.less(0);
    // A scan passes its first term on as it is, so each place's first update is made beforehand.
    List<NdArray> arguments = Lists.concat(List.of(before), sorted);
    NdArray starts =
        unless(update)
            .map(Lists.concat(arguments, List.of(isFirst.logicalNot().logicalOr(isSkipped))));
    List<NdArray> terms = Lists.concat(sorted, List.of(isFirst.logicalOr(isSkipped), starts));
    return new Folding(restarting(update), false).scan(update.result(), terms, 0);
  }

  /** Takes a flag too, and leaves the element as it is where that is set. */
  private static Overload unless(Overload update) {
    return update.around(
        Lists.concat(update.parameters(), List.of(DType.BOOL)),
        update.result(),
        (inner, x) -> {
          Value keeps = x.getLast().getFirst();
          List<Value> operands = joined(x.subList(1, x.size() - 1));
          return keeps.select(x.getFirst(), inner.apply(keeps.not(), x.getFirst(), operands));
        });
  }

  /** An operator on tuples of the operands, a flag that starts another place, and an element. */
  private static Overload restarting(Overload update) {
    List<DType> operandTypes = update.parameters().subList(1, update.parameters().size());
    List<DType> tuple = Lists.concat(operandTypes, List.of(DType.BOOL, update.result()));
    return update.around(
        Lists.concat(tuple, tuple),
        update.result(),
        (inner, x) -> {
          List<Value> operands = joined(x.subList(tuple.size(), x.size() - 2));
          Value starts = x.get(x.size() - 2).getFirst();
          List<Value> next = inner.apply(starts.not(), x.get(tuple.size() - 1), operands);
          return joined(List.of(operands, List.of(starts), starts.select(x.getLast(), next)));
        });
  }

  private static List<Value> joined(List<List<Value>> tuples) {
    return tuples.stream().flatMap(List::stream).toList();
  }
}
