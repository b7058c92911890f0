package dev.fuselage.examples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fuselage.Vec;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * The table of Thrust's algorithms, at lengths around the sizes of a vector, a tile and a thread's
 * share.
 */
@ParameterizedClass
@ValueSource(ints = {0, 1, 2, 63, 1025, 4096, 8193, 140_001})
class ThrustTest {
  private final int n;
  private final List<Long> as;
  private final List<Long> bs;
  private final List<Long> ks;
  private final List<Boolean> masks;
  private final List<Long> ascending;
  private final Map<Long, Long> countsBelow = new HashMap<>();

  record Pair(long first, long second) {}

  ThrustTest(int n) {
    Random random = new Random(n);
    this.n = n;
    this.as = each(i -> random.nextLong(-9, 10));
    this.bs = each(i -> random.nextLong(-9, 10));
    this.ks = each(i -> (long) (i < n / 2 ? i / 3 % 7 : i / 20_000));
    this.masks = each(i -> random.nextBoolean());
    this.ascending = as.stream().sorted().toList();
  }

  @Test
  void fillingAndCopying() {
    Vec<Long> a = vec(as);
    Vec<Long> b = vec(bs);
    Vec<Long> index = Vec.range(n).reverse();
    writes(out -> out.fill(7L), each(i -> 7L));
    gives(Vec.range(5, 5 + 3L * n, 3), each(i -> 5 + 3L * i));
    gives(Vec.tabulate(n, i -> i * i), each(i -> (long) i * i));
    writes(out -> out.assign(a), as);
    writes(out -> out.swap(b.copy()), bs);
    gives(a.reverse(), as.reversed());
    writes(out -> index.forEach(i -> out.set(i, i + 1)), each(i -> i + 1L));
  }

  @Test
  void transformations() {
    Vec<Long> a = vec(as);
    Vec<Long> b = vec(bs);
    Vec<Long> index = Vec.range(n).reverse();
    Vec<Boolean> mask = Vec.copyOf(Boolean.class, masks);
    gives(a.map(x -> 2 * x), each(i -> 2 * as.get(i)));
    gives(a.zip(b, (x, y) -> x - y), each(i -> as.get(i) - bs.get(i)));
    writes(
        out -> out.assign(a.map(x -> -x), mask), each(i -> masks.get(i) ? -as.get(i) : as.get(i)));
    gives(a.map(x -> x == 3 ? 0 : x), each(i -> as.get(i) == 3 ? 0 : as.get(i)));
    gives(a.zip(mask, (x, m) -> m ? 0 : x), each(i -> masks.get(i) ? 0 : as.get(i)));
    gives(
        a.adjacentDifference((x, previous) -> x - previous),
        each(i -> as.get(i) - (i == 0 ? 0 : as.get(i - 1))));
    gives(a.gather(index), as.reversed());
    writes(
        out -> out.assign(b.gather(index), mask),
        each(i -> masks.get(i) ? bs.get(n - 1 - i) : as.get(i)));
    writes(out -> out.scatter(index, b), bs.reversed());
    writes(
        out -> out.scatter(index.filter(mask), b.filter(mask)),
        each(i -> masks.get(n - 1 - i) ? bs.get(n - 1 - i) : as.get(i)));
    writes(out -> out.scatter(index, b, (x, y) -> x - y), each(i -> as.get(i) - bs.get(n - 1 - i)));
  }

  @Test
  void reductions() {
    Vec<Long> a = vec(as);
    Vec<Long> b = vec(bs);
    Vec<Long> sorted = vec(ascending);
    assertThat(a.reduce(1L, (x, y) -> y != 0 ? y : x))
        .isEqualTo(as.stream().reduce(1L, (x, y) -> y != 0 ? y : x));
    assertThat(a.map(x -> x * x).reduce(0L, Long::sum))
        .isEqualTo(as.stream().mapToLong(x -> x * x).sum());
    assertThat(a.zip(b, (x, y) -> x * y).reduce(0L, Long::sum))
        .isEqualTo(each(i -> as.get(i) * bs.get(i)).stream().reduce(0L, Long::sum));
    assertThat(a.count(x -> x == 3)).isEqualTo((long) Collections.frequency(as, 3L));
    assertThat(a.ordered().argmin())
        .isEqualTo((long) as.indexOf(as.stream().min(Long::compare).orElse(0L)));
    assertThat(a.ordered((x, y) -> Long.compare(x % 5, y % 5)).argmax())
        .isEqualTo((long) as.indexOf(as.stream().max(Comparator.comparing(x -> x % 5)).orElse(0L)));
    assertThat(List.of(a.ordered().min(), a.ordered().max()))
        .isEqualTo(List.of(as.stream().min(Long::compare), as.stream().max(Long::compare)));
    assertThat(a.mismatch(b) < 0).isEqualTo(as.equals(bs));
    assertThat(a.all(x -> x > -9)).isEqualTo(as.stream().allMatch(x -> x > -9));
    assertThat(a.any(x -> x > 8)).isEqualTo(as.stream().anyMatch(x -> x > 8));
    assertThat(!a.any(x -> x > 9)).isEqualTo(as.stream().noneMatch(x -> x > 9));
    assertThat(a.ordered().isSorted()).isEqualTo(as.equals(ascending));
    assertThat(sorted.concat(a).ordered().sortedUntil())
        .isEqualTo(sortedUntil(joined(ascending, as)));
    assertThat(a.isPartitioned(x -> x < 0))
        .isEqualTo(first(i -> i > 0 && as.get(i) < 0 && as.get(i - 1) >= 0) < 0);
  }

  @Test
  void scans() {
    Vec<Long> a = vec(as);
    Vec<Long> keys = vec(ks);
    gives(a.scan((x, y) -> y != 0 ? y : x), scan(as, i -> i == 0, null, (x, y) -> y != 0 ? y : x));
    gives(a.exclusiveScan(5L, Long::sum), scan(as, i -> i == 0, 5L, Long::sum));
    gives(
        a.map(x -> -x).scan(Math::max), scan(each(i -> -as.get(i)), i -> i == 0, null, Math::max));
    gives(
        a.map(x -> -x).exclusiveScan(0L, Long::sum),
        scan(each(i -> -as.get(i)), i -> i == 0, 0L, Long::sum));
    gives(keys.runs().scan(a, Long::sum), scan(as, this::isHead, null, Long::sum));
    gives(keys.runs().exclusiveScan(a, 5L, Long::sum), scan(as, this::isHead, 5L, Long::sum));
    gives(
        keys.runs().reduce(a, Long::sum),
        where(scan(as, this::isHead, null, Long::sum), i -> i == n - 1 || isHead(i + 1)));
    gives(keys.groups().reduce(a, (x, y) -> y), grouped().stream().map(List::getLast).toList());
    assertThat(keys.groups().collect(a)).map(Vec::toList).isEqualTo(grouped());
  }

  @Test
  void compaction() {
    Vec<Long> a = vec(as);
    Vec<Long> keys = vec(ks);
    Vec<Boolean> mask = Vec.copyOf(Boolean.class, masks);
    gives(a.filter(x -> x > 0), where(as, i -> as.get(i) > 0));
    gives(a.filter(mask), where(as, masks::get));
    gives(a.filter(x -> x != 3), where(as, i -> as.get(i) != 3));
    gives(keys.runs().keys(), where(ks, this::isHead));
    gives(
        a.runs((x, y) -> x / 4 == y / 4).keys(),
        where(as, i -> i == 0 || as.get(i) / 4 != as.get(i - 1) / 4));
    gives(keys.runs().first(a), where(as, this::isHead));
    gives(
        a.partition(x -> x < 0),
        joined(where(as, i -> as.get(i) < 0), where(as, i -> as.get(i) >= 0)));
  }

  @Test
  void searching() {
    Vec<Long> a = vec(as);
    Vec<Long> b = vec(bs);
    Vec<Long> sorted = vec(ascending);
    assertThat(a.indexOf(9L)).isEqualTo((long) as.indexOf(9L));
    assertThat(sorted.find(x -> x > 8)).isEqualTo(first(i -> ascending.get(i) > 8));
    assertThat(a.mismatch(b, (x, y) -> x - y < 17))
        .isEqualTo(first(i -> as.get(i) - bs.get(i) >= 17));
    assertThat(sorted.ordered().lowerBound(3L)).isEqualTo(as.stream().filter(x -> x < 3).count());
    assertThat(sorted.ordered().upperBound(3L)).isEqualTo(as.stream().filter(x -> x <= 3).count());
    assertThat(List.of(sorted.ordered().lowerBound(3L), sorted.ordered().upperBound(3L)))
        .isEqualTo(List.of(below(3), below(4)));
    assertThat(sorted.ordered().contains(3L)).isEqualTo(as.contains(3L));
    gives(sorted.ordered().lowerBound(b), each(i -> below(bs.get(i))));
    gives(sorted.ordered().upperBound(b), each(i -> below(bs.get(i) + 1)));
    gives(sorted.ordered().contains(b), each(i -> below(bs.get(i)) < below(bs.get(i) + 1)));
    assertThat(sorted.partitionPoint(x -> x < 2)).isEqualTo(below(2));
  }

  @Test
  void sortingAndMerging() {
    Vec<Long> a = vec(as);
    Vec<Long> b = vec(bs);
    Vec<Long> keys = vec(ks);
    Vec<Long> sorted = vec(ascending);
    gives(a.sort(), ascending);
    gives(
        a.sort((x, y) -> Long.compare(x * x, y * y)),
        as.stream().sorted(Comparator.comparing(x -> x * x)).toList());
    gives(a.sortBy(keys), grouped().stream().flatMap(List::stream).toList());
    gives(sorted.ordered().merge(b.sort()), joined(as, bs).stream().sorted().toList());
    gives(a.concat(b).gather(sorted.ordered().mergeOrder(sorted)), mergedByKey());
  }

  @Test
  void vectorsThatAreNotStored() {
    Vec<Long> a = vec(as);
    Vec<Long> b = vec(bs);
    Vec<Long> index = Vec.range(n).reverse();
    gives(Vec.constant(n, 4L), each(i -> 4L));
    gives(Vec.range(n), each(i -> (long) i));
    gives(b.gather(index), bs.reversed());
    gives(b.reverse(), bs.reversed());
    gives(b.map(x -> x > 0), each(i -> bs.get(i) > 0));
    gives(a.zip(b, Pair::new), each(i -> new Pair(as.get(i), bs.get(i))));
    gives(a.slice(1, n / 2), where(as, i -> i >= 1 && i < n / 2));
    gives(Vec.tabulate(n, i -> a.get(i / 2) + b.get(-1)), each(i -> as.get(i / 2) + bs.getLast()));
  }

  @Test
  void everyLineOfTheManualIsHere() throws IOException {
    String source =
        Files.readString(
                Snippet.ROOT.resolve(
                    "examples/src/test/java/dev/fuselage/examples/ThrustTest.java"))
            .replaceAll("\\s", "");
    List<String> lines =
        Pattern.compile("\\| `([^`]*)` \\|\n")
            .matcher(Files.readString(Snippet.ROOT.resolve("docs/algorithms.md")))
            .results()
            .map(row -> row.group(1))
            .toList();
    assertThat(lines)
        .hasSizeGreaterThan(60)
        .allMatch(line -> source.contains(line.replace(" ", "")));
  }

  private static Vec<Long> vec(List<Long> values) {
    return Vec.copyOf(Long.class, values);
  }

  private static <T> void gives(Vec<T> actual, List<T> expected) {
    assertThat(actual.explain().fallbacks()).isEmpty();
    assertThat(actual.toList()).isEqualTo(expected);
  }

  /** The target starts as a copy of {@code a}. */
  private void writes(Consumer<Vec<Long>> write, List<Long> expected) {
    Vec<Long> out = vec(as);
    write.accept(out);
    gives(out, expected);
  }

  private <T> List<T> each(IntFunction<T> element) {
    return IntStream.range(0, n).mapToObj(element).toList();
  }

  private List<Long> where(List<Long> values, IntPredicate keep) {
    return IntStream.range(0, n).filter(keep).mapToObj(values::get).toList();
  }

  private long first(IntPredicate test) {
    return IntStream.range(0, n).filter(test).findFirst().orElse(-1);
  }

  private boolean isHead(int i) {
    return i == 0 || !ks.get(i).equals(ks.get(i - 1));
  }

  private long below(long bound) {
    return countsBelow.computeIfAbsent(bound, _ -> as.stream().filter(x -> x < bound).count());
  }

  /** Inclusive, unless there is a value to start from. */
  private List<Long> scan(
      List<Long> values, IntPredicate restarts, Long start, BinaryOperator<Long> operator) {
    List<Long> results = new ArrayList<>();
    for (int i = 0; i < n; i++) {
      Long first = start != null ? start : values.get(i);
      results.add(
          restarts.test(i)
              ? first
              : operator.apply(results.getLast(), values.get(start != null ? i - 1 : i)));
    }
    return results;
  }

  private List<List<Long>> grouped() {
    Map<Long, List<Long>> groups = new TreeMap<>();
    IntStream.range(0, n)
        .forEach(i -> groups.computeIfAbsent(ks.get(i), _ -> new ArrayList<>()).add(as.get(i)));
    return List.copyOf(groups.values());
  }

  private List<Long> mergedByKey() {
    return IntStream.range(0, 2 * n)
        .boxed()
        .sorted(Comparator.comparing(i -> ascending.get(i % n)))
        .map(joined(as, bs)::get)
        .toList();
  }

  private static List<Long> joined(List<Long> first, List<Long> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }

  private static long sortedUntil(List<Long> values) {
    return IntStream.range(1, values.size())
        .filter(i -> values.get(i) < values.get(i - 1))
        .findFirst()
        .orElse(values.size());
  }
}
