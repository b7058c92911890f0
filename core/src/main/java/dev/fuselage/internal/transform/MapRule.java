package dev.fuselage.internal.transform;

import dev.fuselage.NdArray;
import dev.fuselage.internal.derivative.Activity;
import dev.fuselage.internal.graph.Definition;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.memory.Shapes;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.transform.map.Application;
import dev.fuselage.internal.transform.map.Pullback;
import dev.fuselage.internal.transform.map.Pushforward;
import dev.fuselage.internal.ufunc.Functions;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The rule of a scalar function at every index of a space: a map, which is every ufunc, gather and
 * lambda, or the additions that are the transpose of a map's loads.
 */
final class MapRule implements Rule {
  private final ScalarFunction function;
  private final long[] space;
  private final int operandCount;
  private final int readCount;
  private final Definition.@Nullable AddAt additions;

  /** What the function does with some reads that vary. */
  private record Summary(BitSet varying, Masking masking) {}

  MapRule(Definition.Map map) {
    this(map.function(), map.space(), map.tables().size(), null);
  }

  MapRule(Definition.AddAt additions) {
    this(additions.function(), additions.space(), additions.tables().size(), additions);
  }

  private MapRule(
      ScalarFunction function, Layout space, int tableCount, Definition.@Nullable AddAt additions) {
    this.function = function;
    this.space = space.shape();
    this.operandCount = function.parameters().size();
    this.readCount = operandCount + tableCount;
    this.additions = additions;
  }

  @Override
  public BitSet varying(Step step) {
    return Shapes.size(space) == 0 ? new BitSet() : (BitSet) summaryOf(step).varying().clone();
  }

  @Override
  public Masking masking(Step step) {
    return summaryOf(step).masking();
  }

  @Override
  public List<@Nullable NdArray> tangents(Step step, List<@Nullable NdArray> operands) {
    Pushforward forward =
        new Pushforward(
            applicationAt(step),
            operands.subList(0, operandCount),
            operands.subList(operandCount, readCount));
    return additions != null ? List.of(forward.ofSums(additions)) : forward.ofResults();
  }

  @Override
  public List<Contribution> cotangents(Step step, List<@Nullable NdArray> results) {
    Pullback pullback =
        additions != null
            ? Pullback.ofSums(
                applicationAt(step), additions, Objects.requireNonNull(results.getFirst()))
            : new Pullback(applicationAt(step), results);
    List<Contribution> contributions =
        step.contributions(pullback.ofOperands(step.active().get(0, operandCount)));
    List<Pullback.@Nullable OfTable> tables =
        pullback.ofTables(step.active().get(operandCount, readCount));
    for (int table = 0; table < tables.size(); table++) {
      if (tables.get(table) instanceof Pullback.OfTable(Layout places, NdArray values)) {
        contributions.add(new Contribution(operandCount + table, places, values));
      }
    }
    return contributions;
  }

  private Application applicationAt(Step step) {
    List<NdArray> reads = step.operands();
    return new Application(
        function,
        space,
        reads.subList(0, operandCount),
        reads.subList(operandCount, readCount),
        additions != null ? List.of() : step.results(),
        step.masking() != Masking.NONE);
  }

  private Summary summaryOf(Step step) {
    BitSet active = step.active();
    return Functions.cached(
        List.of("what varies", function, active),
        () -> {
          BitSet varying = new BitSet();
          active.stream().forEach(read -> varying.set(read, floatsVaryWith(read)));
          Activity all = activityOf(varying);
          Masking unlessBranch = all.selects() || additions != null ? Masking.UNREAD : Masking.NONE;
          return new Summary(varying, all.branches() ? Masking.BRANCH : unlessBranch);
        });
  }

  private boolean floatsVaryWith(int read) {
    BitSet one = new BitSet();
    one.set(read);
    Activity activity = activityOf(one);
    return activity.addsVary()
        || IntStream.range(0, function.results().size())
            .anyMatch(i -> function.resultTypes().get(i).isFloat() && activity.varies(i));
  }

  private Activity activityOf(BitSet reads) {
    return Activity.of(function, reads.get(0, operandCount), reads.get(operandCount, readCount));
  }
}
