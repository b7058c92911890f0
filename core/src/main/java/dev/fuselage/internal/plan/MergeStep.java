package dev.fuselage.internal.plan;

import dev.fuselage.internal.graph.Algorithm;
import dev.fuselage.internal.scalar.FunctionBuilder;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.ScalarType;
import dev.fuselage.internal.scalar.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * One pass of a bottom-up merge sort, as a scalar function with the user's comparison inlined. Each
 * call makes one segment of the output: it finds by bisection where the segment starts in the two
 * runs, so all segments are independent.
 *
 * <p>The parameters are the segment's row and number, the row's length, the runs' width, the
 * segments' length, and the comparison's arguments. The tables are the comparison's, then each
 * field of the source, then each field of the target. The last field is carried along, not
 * compared.
 */
final class MergeStep {
  private final FunctionBuilder builder = FunctionBuilder.inlining();
  private final Algorithm.ArgsortBy sort;
  private final List<ScalarType> types;
  private final List<Value> sizes = builder.parameters(Collections.nCopies(5, ScalarType.I64));
  private final List<Value> arguments;

  private MergeStep(Algorithm.ArgsortBy sort, List<ScalarType> types) {
    List<ScalarType> parameters = sort.before().parameters();
    this.sort = sort;
    this.types = types;
    this.arguments =
        builder.parameters(
            parameters.subList(parameters.size() - sort.argumentCount(), parameters.size()));
  }

  static ScalarFunction of(Algorithm.ArgsortBy sort, List<ScalarType> types) {
    return new MergeStep(sort, types).build();
  }

  private ScalarFunction build() {
    Value length = sizes.get(2);
    Value width = sizes.get(3);
    Value rowStart = sizes.get(0).mul(length);
    Value rowEnd = rowStart.add(length);
    Value inRow = sizes.get(1).mul(sizes.get(4));
    Value start = rowStart.add(inRow);
    Value left = rowStart.add(inRow.and(width.mul(2).neg()));
    Value right = left.add(width).min(rowEnd);
    Value end = right.add(width).min(rowEnd);
    // The heads of the two runs always add up to this, plus the place of the next output.
    Value head = bisect(left.max(start.add(right).sub(end)), start.min(right), start.add(right));
    merge(head, start, start.add(sizes.get(4)).min(rowEnd), right, end);
    return builder.build(List.of());
  }

  /** The head of the left run, when the two heads add up to {@code sum}. */
  private Value bisect(Value low, Value high, Value sum) {
    return builder
        .loop(
            low.lt(high),
            List.of(low, high),
            (active, bounds) -> {
              Value middle = bounds.get(0).add(bounds.get(1)).shiftRight(1);
              Value rightFirst =
                  before(active, load(active, sum.sub(middle).sub(1)), load(active, middle));
              Value nextLow = rightFirst.select(bounds.get(0), middle.add(1));
              Value nextHigh = rightFirst.select(middle, bounds.get(1));
              return new FunctionBuilder.Next(nextLow.lt(nextHigh), List.of(nextLow, nextHigh));
            })
        .getFirst();
  }

  private void merge(Value firstHead, Value from, Value to, Value right, Value end) {
    builder.loop(
        builder.constant(true),
        List.of(firstHead, from),
        (active, state) -> {
          Value leftHead = state.get(0);
          Value place = state.get(1);
          Value rightHead = right.add(place).sub(leftHead);
          Value both = active.and(leftHead.lt(right)).and(rightHead.lt(end));
          Value takeRight =
              leftHead
                  .ge(right)
                  .or(both.and(before(both, load(both, rightHead), load(both, leftHead))));
          List<Value> taken = load(active, takeRight.select(rightHead, leftHead));
          for (int i = 0; i < types.size(); i++) {
            builder.store(
                active,
                sort.tableCount() + types.size() + i,
                place.mul(types.get(i).byteSize()),
                taken.get(i));
          }
          return new FunctionBuilder.Next(
              place.add(1).lt(to),
              List.of(takeRight.select(leftHead, leftHead.add(1)), place.add(1)));
        });
  }

  private List<Value> load(Value guard, Value position) {
    List<Value> fields = new ArrayList<>();
    for (ScalarType type : types) {
      fields.add(
          builder.load(
              guard, sort.tableCount() + fields.size(), type, position.mul(type.byteSize())));
    }
    return fields;
  }

  private Value before(Value guard, List<Value> first, List<Value> second) {
    int keys = types.size() - 1;
    List<Value> both = Lists.concat(first.subList(0, keys), second.subList(0, keys));
    return builder
        .inline(sort.before(), Lists.concat(both, arguments), guard, table -> table)
        .getFirst();
  }
}
