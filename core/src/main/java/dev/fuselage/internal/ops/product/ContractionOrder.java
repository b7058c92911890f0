package dev.fuselage.internal.ops.product;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Chooses the order in which an Einstein sum takes its factors, two at a time. Each step removes
 * two from the list, and appends their product.
 */
final class ContractionOrder {
  /** The search for the best order takes 3^n steps, which for this many is under a millisecond. */
  static final int MOST_SEARCHED = 8;

  private final Subscripts subscripts;
  private final long shared;

  /** The labels of each factor that is left. */
  private final List<Long> factors = new ArrayList<>();

  private final List<Step> steps = new ArrayList<>();

  /**
   * One multiplication.
   *
   * @param first a position in the list, before {@code second}
   * @param kept the labels of the product; the others are summed
   */
  record Step(int first, int second, long kept) {}

  /** The labels that at least two, and at least three, of the factors and the output have. */
  private record Sharing(long byTwo, long byThree) {
    long keptFrom(long a, long b) {
      return ((a ^ b) & byTwo) | (a & b & byThree);
    }
  }

  ContractionOrder(Subscripts subscripts) {
    this.subscripts = subscripts;
    for (int operand = 0; operand < subscripts.operandCount(); operand++) {
      factors.add(subscripts.varying(operand));
    }
    this.shared = sharing().byTwo;
    factors.replaceAll(labels -> labels & shared);
    while (factors.size() > MOST_SEARCHED) {
      takeGreedily();
    }
    new Search().takeAll();
  }

  /** The labels that remain once each operand is summed along those that it alone has. */
  long shared() {
    return shared;
  }

  List<Step> steps() {
    return steps;
  }

  private Sharing sharing() {
    long byOne = Subscripts.setOf(subscripts.output());
    long byTwo = 0;
    long byThree = 0;
    for (long labels : factors) {
      byThree |= byTwo & labels;
      byTwo |= byOne & labels;
      byOne |= labels;
    }
    return new Sharing(byTwo, byThree);
  }

  private void take(int first, int second) {
    long kept = sharing().keptFrom(factors.get(first), factors.get(second));
    steps.add(new Step(first, second, kept));
    factors.remove(second);
    factors.remove(first);
    factors.add(kept);
  }

  /** Takes the pair whose product frees the most memory, and an outer product only if it must. */
  private void takeGreedily() {
    Sharing sharing = sharing();
    double[] sizes = factors.stream().mapToDouble(subscripts::size).toArray();
    int[] best = {0, 1};
    double[] least = {Double.POSITIVE_INFINITY};
    for (int second = 1; second < sizes.length; second++) {
      for (int first = 0; first < second; first++) {
        long a = factors.get(first);
        long b = factors.get(second);
        double growth = subscripts.size(sharing.keptFrom(a, b)) - sizes[first] - sizes[second];
        double[] cost = {(a & b) == 0 ? 1 : 0, growth, subscripts.size(a | b)};
        if (Arrays.compare(cost, least) < 0) {
          least = cost;
          best = new int[] {first, second};
        }
      }
    }
    take(best[0], best[1]);
  }

  /** Finds the cheapest way to multiply every group of the factors, from its smaller groups. */
  private final class Search {
    /** By group, which has a bit for each factor: the part to multiply by the rest. */
    private final int[] splits = new int[1 << factors.size()];

    /** The group that each factor in the list is the product of. */
    private final List<Integer> groups = new ArrayList<>();

    Search() {
      int all = splits.length - 1;
      long[] labels = new long[splits.length];
      for (int group = 1; group <= all; group++) {
        labels[group] =
            labels[group & (group - 1)] | factors.get(Integer.numberOfTrailingZeros(group));
      }
      long wanted = Subscripts.setOf(subscripts.output());
      long[] kept = new long[splits.length];
      double[] costs = new double[splits.length];
      for (int group = 1; group <= all; group++) {
        kept[group] = labels[group] & (wanted | labels[all ^ group]);
        if (Integer.bitCount(group) == 1) {
          groups.add(group);
        } else {
          split(group, kept, costs);
        }
      }
    }

    void takeAll() {
      takeGroup(splits.length - 1);
    }

    /** A step costs its multiplications, and the elements that it stores. */
    private void split(int group, long[] kept, double[] costs) {
      double least = Double.POSITIVE_INFINITY;
      // The last factor stays out of the part, so that each split is met once.
      int choices = group ^ Integer.highestOneBit(group);
      for (int part = choices; part > 0; part = (part - 1) & choices) {
        int rest = group ^ part;
        double cost = costs[part] + costs[rest] + subscripts.size(kept[part] | kept[rest]);
        if (cost < least || splits[group] == 0) {
          least = cost;
          splits[group] = part;
        }
      }
      costs[group] = least + subscripts.size(kept[group]);
    }

    private void takeGroup(int group) {
      if (groups.contains(group)) {
        return;
      }
      List<Integer> parts = List.of(splits[group], group ^ splits[group]);
      parts.forEach(this::takeGroup);
      int[] positions = parts.stream().mapToInt(groups::indexOf).sorted().toArray();
      take(positions[0], positions[1]);
      groups.removeAll(parts);
      groups.add(group);
    }
  }
}
