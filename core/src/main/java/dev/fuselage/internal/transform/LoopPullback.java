package dev.fuselage.internal.transform;

import dev.fuselage.Index;
import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.internal.array.Fields;
import dev.fuselage.internal.array.Iterations;
import dev.fuselage.internal.array.LoopCall;
import dev.fuselage.internal.array.TracedFunction;
import dev.fuselage.internal.graph.Node;
import dev.fuselage.internal.graph.Subsets;
import dev.fuselage.internal.graph.View;
import dev.fuselage.internal.memory.Shapes;
import dev.fuselage.internal.memory.Threshold;
import dev.fuselage.internal.plan.Lists;
import dev.fuselage.internal.plan.RunningSums;
import dev.fuselage.internal.ufunc.Constants;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Reverse mode through a counted loop. The steps are cut into segments, about as many as each has
 * steps. One loop keeps the state at the start of every segment. Another takes the segments from
 * last to first, finds the states within each again, and runs back through those.
 *
 * <p>All of it is made of loops, so it has derivatives itself.
 */
final class LoopPullback {
  private final LoopCall loop;
  private final int stateCount;
  private final int itemCount;

  /** The active arguments that are carried backwards: the state, and the captures' running sums. */
  private final BitSet carried;

  private final BitSet activeItems;
  private final List<NdArray> lastCarried = new ArrayList<>();

  /** The items, and then the cotangents of the active outputs. */
  private final List<NdArray> rows;

  /**
   * From a step's number, state, rows and what is carried, to what is carried before it and the
   * cotangents of its active items.
   */
  private final TracedFunction stepBack;

  /** The state that a step back reads. A linear step reads none. */
  private final BitSet remembered;

  /** With a seed for each of a step's results: for the last state, or stacked for an output. */
  LoopPullback(
      LoopCall loop, LoopActivity activity, List<@Nullable NdArray> seeds, Masking outside) {
    this.loop = loop;
    this.stateCount = loop.stateCount();
    this.itemCount = loop.firstCapture() - stateCount;
    this.activeItems = Subsets.within(activity.arguments(), stateCount, loop.firstCapture());
    this.carried = (BitSet) activity.arguments().clone();
    carried.andNot(activeItems);
    List<NdArray> operands = loop.operands();
    Masking masking = outside.and(activity.masking());
    for (int i : carried.stream().toArray()) {
      NdArray seed = i < stateCount ? seeds.get(i) : null;
      masking = i < stateCount && seed == null ? masking.and(Masking.UNREAD) : masking;
      lastCarried.add(Derivatives.orZeros(seed, operands.get(i)));
    }
    this.rows = new ArrayList<>(operands.subList(stateCount, loop.firstCapture()));
    Subsets.within(activity.results(), stateCount, seeds.size()).stream()
        .forEach(output -> rows.add(Objects.requireNonNull(seeds.get(output))));
    List<NdArray> examples = new ArrayList<>(List.of(Constants.of(0)));
    examples.addAll(operands.subList(0, stateCount));
    rows.forEach(row -> examples.add(LoopCall.firstRow(row)));
    examples.addAll(lastCarried);
    Masking zeros = masking;
    this.stepBack = TracedFunction.of(examples, given -> stepBack(given, activity, zeros));
    this.remembered = LoopCall.argumentsBehind(stepBack, stepBack.results()).get(1, 1 + stateCount);
  }

  /** A cotangent for each of the loop's operands. */
  List<@Nullable NdArray> run() {
    long count = loop.iteration().count();
    List<NdArray> first = loop.operands().subList(0, stateCount);
    long bytes =
        Subsets.pick(first, remembered).stream()
            .mapToLong(array -> array.size() * array.dtype().byteSize())
            .sum();
    List<NdArray> back =
        count <= 4 || bytes <= Threshold.LOOP_KEPT_BYTES.value() / count
            ? throughSegment(Constants.of(0), count, first, rows, lastCarried)
            : throughCheckpoints(count, first);
    List<@Nullable NdArray> cotangents = Derivatives.nulls(loop.operands().size());
    Iterator<NdArray> next = back.iterator();
    carried.stream().forEach(i -> cotangents.set(i, next.next()));
    activeItems.stream().forEach(i -> cotangents.set(i, backwards(next.next())));
    return cotangents;
  }

  /** The steps in a segment: near the square root, and if possible with none left over. */
  static long segmentLength(long count) {
    long root = (long) Math.ceil(Math.sqrt((double) count));
    for (long length = root; length <= Math.min(root + root / 2, root + 1000); length++) {
      if (count % length == 0) {
        return length;
      }
    }
    return root;
  }

  /** As {@link #throughSegment}, for the whole loop. */
  private List<NdArray> throughCheckpoints(long count, List<NdArray> first) {
    long length = segmentLength(count);
    long segments = count / length;
    long whole = segments * length;
    BitSet saved = loop.stateBehind(remembered);
    List<NdArray> grouped = rows.stream().map(row -> grouped(row, segments, length)).toList();
    int savedCount = saved.cardinality();
    List<NdArray> forward =
        Iterations.run(
            segments,
            Subsets.pick(first, saved),
            whole == count ? savedCount : 0,
            grouped.subList(0, itemCount),
            (segment, start, items) ->
                Lists.concat(
                    advance(segment.mul(length), length, start, saved, items, new BitSet()),
                    start));
    List<NdArray> checkpoints = forward.subList(forward.size() - savedCount, forward.size());
    List<NdArray> tail =
        whole == count
            ? lastCarried
            : throughSegment(
                Constants.of(whole),
                count - whole,
                wholeState(forward, saved),
                rows.stream().map(row -> row.slice(Index.from(whole))).toList(),
                lastCarried);
    List<NdArray> back =
        new ArrayList<>(
            Iterations.run(
                segments,
                tail.subList(0, lastCarried.size()),
                0,
                backwards(Lists.concat(checkpoints, grouped)),
                (number, later, items) ->
                    throughSegment(
                        number.mul(-length).add(whole - length),
                        length,
                        wholeState(items, saved),
                        items.subList(savedCount, items.size()),
                        later)));
    for (int i = lastCarried.size(); i < back.size(); i++) {
      long[] shape = LoopCall.firstRow(back.get(i)).shape();
      shape[0] = whole;
      NdArray flat = back.get(i).reshape(shape);
      back.set(i, whole == count ? flat : Nd.concatenate(tail.get(i), flat));
    }
    return back;
  }

  /**
   * What is carried before some steps, and then the cotangents of their active items, last first.
   *
   * @param start the state before them
   * @param later what is carried after them
   */
  private List<NdArray> throughSegment(
      NdArray firstStep, long length, List<NdArray> start, List<NdArray> own, List<NdArray> later) {
    BitSet saved = loop.stateBehind(remembered);
    List<NdArray> states =
        advance(
            firstStep,
            length,
            Subsets.pick(start, saved),
            saved,
            own.subList(0, itemCount),
            remembered);
    NdArray lastStep = firstStep.add(length - 1);
    return Iterations.run(
        length,
        later,
        0,
        backwards(Lists.concat(states, own)),
        (number, sums, items) -> {
          List<NdArray> arguments = new ArrayList<>(List.of(lastStep.sub(number)));
          arguments.addAll(wholeState(items, remembered));
          arguments.addAll(items.subList(states.size(), items.size()));
          arguments.addAll(sums);
          return stepBack.apply(arguments);
        });
  }

  /**
   * Takes the saved state through some steps. Gives it after the last, or else, if some of it is to
   * be stacked, that before each step.
   */
  private List<NdArray> advance(
      NdArray firstStep,
      long length,
      List<NdArray> start,
      BitSet saved,
      List<NdArray> items,
      BitSet stacked) {
    return Iterations.run(
        length,
        start,
        stacked.isEmpty() ? 0 : start.size(),
        items,
        (number, carriedOn, row) -> {
          List<NdArray> state = wholeState(carriedOn, saved);
          List<NdArray> next = loop.step(firstStep.add(number), loop.arguments(state, row));
          return Lists.concat(Subsets.pick(next, saved), Subsets.pick(state, stacked));
        });
  }

  private List<NdArray> stepBack(List<NdArray> given, LoopActivity activity, Masking masking) {
    int firstSeed = 1 + stateCount + itemCount;
    List<NdArray> later = given.subList(given.size() - lastCarried.size(), given.size());
    List<NdArray> arguments =
        loop.arguments(given.subList(1, 1 + stateCount), given.subList(1 + stateCount, firstSeed));
    BitSet active = activity.arguments();
    int activeState = active.get(0, stateCount).cardinality();
    List<NdArray> primals = Subsets.pick(arguments, active);
    List<NdArray> seeds =
        Lists.concat(
            later.subList(0, activeState), given.subList(firstSeed, given.size() - later.size()));
    Derivatives.Derived derived =
        Derivatives.vjp(
            some ->
                Subsets.pick(
                    loop.step(given.getFirst(), Subsets.replaced(arguments, active, some)),
                    activity.results()),
            primals,
            _ -> seeds,
            masking);
    List<NdArray> cotangents = Derivatives.orZeros(derived.derivatives(), primals);
    int firstCapture = activeState + activeItems.cardinality();
    List<NdArray> earlier = new ArrayList<>(cotangents.subList(0, activeState));
    for (NdArray term : cotangents.subList(firstCapture, cotangents.size())) {
      earlier.add(added(later.get(earlier.size()), term));
    }
    earlier.addAll(cotangents.subList(activeState, firstCapture));
    return earlier;
  }

  private static NdArray added(NdArray sum, NdArray term) {
    View before = Fields.viewsOf(sum).getFirst();
    return RunningSums.scatteredInto(before, Fields.viewsOf(term).getFirst()) instanceof Node after
        ? Fields.arrayOf(after.field(0, sum.shape()))
        : sum.add(term);
  }

  /** The state from the first of some arrays. Nothing reads the rest of it, so anything will do. */
  private List<NdArray> wholeState(List<NdArray> some, BitSet positions) {
    return Subsets.replaced(loop.operands().subList(0, stateCount), positions, some);
  }

  /** The first rows, along two axes. */
  private static NdArray grouped(NdArray row, long segments, long length) {
    long[] shape = Shapes.stacked(segments, row.shape());
    shape[1] = length;
    return row.slice(Index.to(segments * length)).reshape(shape);
  }

  private static List<NdArray> backwards(List<NdArray> arrays) {
    return arrays.stream().map(LoopPullback::backwards).toList();
  }

  private static NdArray backwards(NdArray array) {
    return array.slice(Index.all().step(-1));
  }
}
