package dev.fuselage;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.summingInt;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fuselage.error.DTypeException;
import dev.fuselage.function.Function1;
import dev.fuselage.function.Operator;
import dev.fuselage.function.Ordering;
import dev.fuselage.type.DType;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

@Tag("property")
@ExtendWith(Compiled.class)
class StringElementsTest {
  private static final List<String> NAMES =
      List.of("MSFT", "", "a", "AAPL", "Ünï", "AA", " ", "\uD83D\uDE00", "\uFFFD", "BUY");
  private static final Comparator<Trade> NATURAL =
      Comparator.comparing(Trade::ticker).thenComparing(Trade::size).thenComparing(Trade::venue);

  private final Random random = new Random(1);
  private final List<Trade> list = trades(NAMES, 70);
  private final Vec<Trade> trades = Vec.copyOf(Trade.class, list);

  record Trade(String ticker, int size, String venue) {}

  record Key(String name, boolean isLarge) {}

  @Test
  void lambdasCompareStringsAsJavaDoes() {
    for (String sought : List.of("AAPL", "absent", "AAA", "\uFFFF")) {
      agree(t -> t.ticker().equals(sought) || sought.equals(t.venue()));
      agree(
          t ->
              Integer.signum(t.ticker().compareTo(sought))
                  + 3 * Integer.signum("B".compareTo(sought)));
      agree(
          t ->
              t.ticker().startsWith(sought)
                  || t.venue().contains(sought)
                  || t.venue().endsWith("A"));
      agree(t -> new Key(t.size() > 4 ? sought : t.size() > 2 ? "other" : t.venue(), t.size() > 1));
    }
    agree(t -> Objects.equals(t.ticker(), t.venue()) || t.ticker().compareTo(t.venue()) > 0);
    agree(
        t -> t.equals(new Trade("AA", t.size(), t.venue())) || "aapl".equalsIgnoreCase(t.ticker()));
    agree(t -> t.ticker().isEmpty() ? -1 : t.venue().isBlank() ? -2 : t.ticker().length());
    agree(
        t ->
            switch (t.ticker()) {
              case "BUY", "Aa" -> "first";
              case "AA", "BB" -> t.venue();
              default -> "none";
            });
  }

  @Test
  void theSizeOfAComparisonIsLeftToJava() {
    assertThatThrownBy(() -> trades.map(t -> t.ticker().compareTo(t.venue())))
        .hasMessageContaining("more than the sign");
    assertThatThrownBy(() -> trades.map(t -> t.ticker().compareTo(t.venue()) == -1))
        .hasMessageContaining("more than the sign");
    System.clearProperty("fuselage.fallback");
    agree(t -> t.ticker().compareTo(t.venue()));
    agree(t -> new Key(t.ticker() + t.size(), true));
    Operator<String> joining = (a, b) -> a + b;
    assertThat(trades.map(Trade::ticker).reduce("<", joining))
        .isEqualTo(list.stream().map(Trade::ticker).reduce("<", joining));
  }

  @Test
  void stringsSortAndGroupInJavasOrder() {
    Ordering<Trade> byVenue =
        (a, b) -> {
          int order = -a.venue().compareTo(b.venue());
          return order != 0 ? order : Integer.compare(a.size(), b.size());
        };
    assertThat(trades.sort().toList()).isEqualTo(list.stream().sorted(NATURAL).toList());
    assertThat(trades.sort(byVenue).toList()).isEqualTo(list.stream().sorted(byVenue).toList());
    assertThat(trades.sortBy(Trade::venue).toList())
        .isEqualTo(list.stream().sorted(Comparator.comparing(Trade::venue)).toList());
    assertThat(Vec.copyOf(String.class, NAMES).sort(Comparator.reverseOrder()).toList())
        .isEqualTo(NAMES.stream().sorted(Comparator.reverseOrder()).toList());

    TreeMap<String, Integer> totals =
        list.stream().collect(groupingBy(Trade::ticker, TreeMap::new, summingInt(Trade::size)));
    Groups<String> groups =
        Vec.copyOf(String.class, list.stream().map(Trade::ticker).toList()).groups();
    assertThat(groups.keys().toList()).containsExactlyElementsOf(totals.keySet());
    assertThat(groups.reduce(trades.map(Trade::size), Integer::sum).toList())
        .containsExactlyElementsOf(totals.values());
  }

  @Test
  void operatorsCarryStrings() {
    Operator<Trade> last = (a, b) -> b.venue().compareTo(a.venue()) > 0 ? b : a;
    Trade first = new Trade("new", 0, "!");
    assertThat(trades.reduce(first, last)).isEqualTo(list.stream().reduce(first, last));
    assertThat(trades.scan(last).get(-1)).isEqualTo(list.stream().reduce(last).orElseThrow());
    assertThat(trades.exclusiveScan(first, last).get(0)).isEqualTo(first);

    Operator<String> clash = (a, b) -> a.equals(b) ? a : "mixed";
    Vec<String> values = Vec.of("y", "x", "y", "z", "x");
    Vec<Integer> keys = Vec.of(1, 2, 1, 3, 3);
    assertThat(keys.groups().reduce(values, clash).toList()).containsExactly("y", "x", "mixed");
    assertThat(keys.runs().exclusiveScan(values, "z", clash).get(-1)).isEqualTo("z");
    assertThat(values.adjacentDifference(clash).slice(0, 2).toList()).containsExactly("y", "mixed");
    values.scatter(Vec.of(0, 1), Vec.of("y", "w"), clash);
    assertThat(values.toList()).containsExactly("y", "mixed", "y", "z", "x");
  }

  @Test
  void vectorsWithDifferentStringsMeet() {
    List<Trade> more = trades(List.of("AAPL", "B", "zz", "A"), list.size());
    Vec<Trade> others = Vec.copyOf(Trade.class, more);
    List<Trade> both = Stream.concat(list.stream(), more.stream()).toList();
    assertThat(trades.concat(others).toList()).isEqualTo(both);
    assertThat(trades.sort().ordered().merge(others.sort()).toList())
        .isEqualTo(both.stream().sorted(NATURAL).toList());
    assertThat(trades.zip(others, (a, b) -> a.ticker().equals(b.ticker())).toList())
        .isEqualTo(
            Vec.range(list.size()).stream()
                .map(i -> list.get(i.intValue()).ticker().equals(more.get(i.intValue()).ticker()))
                .toList());

    Vec<String> names = Vec.of("b", "d", "f");
    assertThat(names.mismatch(Vec.of("b", "d", "a"))).isEqualTo(2);
    assertThat(names.mismatch(Vec.of("c", "a"), (x, y) -> x.compareTo(y) < 0)).isEqualTo(1);
    assertThat(names.indexOf("d")).isEqualTo(1);
    assertThat(names.indexOf("c")).isEqualTo(-1);
    assertThat(names.partitionPoint(name -> name.compareTo("e") < 0)).isEqualTo(2);
    assertThat(names.ordered().lowerBound(Vec.of("z", "a", "d", "e")).toList())
        .containsExactly(3L, 0L, 1L, 2L);
    Vec<String> backwards = names.reverse();
    assertThat(Vec.tabulate(3, i -> i == 1 ? "c" : backwards.get(i)).toList())
        .containsExactly("f", "c", "b");
  }

  @Test
  void aNewStringCanBeWrittenThroughAnyView() {
    Vec<String> names = Vec.of("m", "c", "x", "c");
    Vec<String> before = names.sort();
    Ordered<String> ordered = names.ordered();
    Vec<String> copy = names.copy();
    names.slice(1, 3).set(0, "a");
    names.reverse().slice(0, 1).assign(Vec.of("p"));
    copy.fill("only here");

    assertThat(names.toList()).containsExactly("m", "a", "x", "p");
    assertThat(names.labels()).doesNotContain("only here");
    assertThat(ordered.min()).contains("a");
    assertThat(ordered.argsort().toList()).containsExactly(1L, 0L, 3L, 2L);
    assertThat(before.toList()).containsExactly("c", "c", "m", "x");
    names.swap(copy);
    assertThat(copy.toList()).containsExactly("m", "a", "x", "p");
    assertThat(names.count(name -> name.equals("only here"))).isEqualTo(4);
  }

  @Test
  void shortSlicesShareManyLabelsAsTheyGrow() {
    List<String> expected =
        new ArrayList<>(random.ints(40).mapToObj(number -> "k" + number).toList());
    Vec<String> names = Vec.copyOf(String.class, expected);
    for (String added : List.of("z", "a", "k5")) {
      int at = random.nextInt(expected.size());
      names.set(at, added);
      expected.set(at, added);
      for (String prefix : List.of("k-", added, "k-")) {
        assertThat(names.filter(name -> name.startsWith(prefix) || name.equals("none")).toList())
            .isEqualTo(expected.stream().filter(name -> name.startsWith(prefix)).toList());
      }
      assertThat(names.sort().toList()).isEqualTo(expected.stream().sorted().toList());
    }
    Vec<String> two = Vec.of("y", "x");
    two.assign(names.slice(3, 5));
    assertThat(two.toList()).isEqualTo(expected.subList(3, 5));
    assertThat(two.labels()).containsExactly("y", "x", expected.get(3), expected.get(4));
  }

  @Test
  void aParallelLoopReadsStrings() {
    NdArray total = Nd.zeros(DType.INT64, 1);
    trades.forEach(t -> total.at(0).atomicAdd(t.ticker().equals("AA") ? t.size() : 0));
    assertThat(total.toLong())
        .isPositive()
        .isEqualTo(list.stream().filter(t -> t.ticker().equals("AA")).mapToInt(Trade::size).sum());
  }

  @Test
  void anArrayNeedsItsLabels() {
    NdArray structs = trades.toNdArray();
    assertThat(structs.asVec(Trade.class, new ArrayList<>(trades.labels())).toList())
        .isEqualTo(list);
    assertThatThrownBy(() -> structs.asVec(Trade.class))
        .isInstanceOf(DTypeException.class)
        .hasMessageContaining("labels");
    assertThatThrownBy(() -> Ufunc.of((Trade t) -> t.ticker().isEmpty()).apply(structs))
        .isInstanceOf(DTypeException.class);
    assertThatThrownBy(() -> Ufunc.of((Long i) -> "x").apply(Nd.arange(2)))
        .isInstanceOf(DTypeException.class);

    NdArray codes = Nd.array(new int[] {0, 2});
    assertThatIllegalArgumentException()
        .isThrownBy(() -> codes.asVec(String.class, List.of("b", "a", "b")))
        .withMessageContaining("repeated");
    Vec<String> stray = codes.asVec(String.class, List.of("b", "a"));
    assertThatIllegalArgumentException()
        .isThrownBy(stray::toList)
        .withMessageContaining("2 labels");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> stray.count(String::isEmpty))
        .withMessageContaining("2 labels");
  }

  private <R> void agree(Function1<Trade, R> function) {
    assertThat(trades.map(function).toList()).isEqualTo(list.stream().map(function).toList());
  }

  private List<Trade> trades(List<String> names, int count) {
    return Stream.generate(
            () ->
                new Trade(
                    names.get(random.nextInt(names.size())),
                    random.nextInt(8),
                    names.get(random.nextInt(names.size()))))
        .limit(count)
        .toList();
  }
}
