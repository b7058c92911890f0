package dev.fuselage.bench;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.summingDouble;
import static java.util.stream.Collectors.toMap;

import dev.fuselage.Vec;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;

/** A million records in a {@code Vec}, beside the plain Java that it would replace. */
public class Records extends Timed {
  private static final int COUNT = 1_000_000;
  private static final int DESKS = 1000;
  private static final int DAYS = 250;
  private static final int TICKERS = 400;
  private static final int TOP = 100;
  private static final Comparator<Trade> BY_PRICE = Comparator.comparingDouble(Trade::price);

  private final SplittableRandom random = new SplittableRandom(1);
  private final List<Day> days =
      IntStream.range(0, DAYS * TICKERS)
          .mapToObj(i -> new Day(LocalDate.ofEpochDay(i / TICKERS), ("T" + i % TICKERS).intern()))
          .toList();
  private final List<Trade> list =
      IntStream.range(0, COUNT)
          .mapToObj(
              id -> new Trade(id, random.nextInt(DESKS), random.nextInt(4), random.nextDouble()))
          .toList();
  private final List<Quote> quoteList =
      days.stream().map(day -> new Quote(day, random.nextDouble())).toList();
  private final List<Quote> orderList =
      random.ints(COUNT, 0, days.size()).mapToObj(i -> new Quote(days.get(i), i)).toList();
  private final Map<Integer, Double> limits =
      IntStream.range(0, DESKS).boxed().collect(toMap(desk -> desk, desk -> desk * 0.5));

  private final Vec<Trade> trades = Vec.copyOf(Trade.class, list);
  private final Vec<Trade> structs = trades.copy().eval();
  private final Vec<Quote> quotes = Vec.copyOf(Quote.class, quoteList);
  private final Vec<Quote> orders = Vec.copyOf(Quote.class, orderList);
  private final Fields fields = copyOfInJava();

  record Trade(int id, int desk, int book, double price) {}

  record Place(int desk, int book) {}

  record Day(LocalDate date, String ticker) {}

  record Quote(Day day, double amount) {}

  /** What a loop written by hand keeps the fields in. */
  @SuppressWarnings("ArrayRecordComponent") // never compared
  public record Fields(int[] ids, int[] desks, int[] books, double[] prices) {}

  @Benchmark
  public double sum() {
    return trades.map(Trade::price).reduce(0.0, Double::sum);
  }

  @Benchmark
  public double sumOfStructs() {
    return structs.map(Trade::price).reduce(0.0, Double::sum);
  }

  @Benchmark
  public double sumInJava() {
    return list.stream().mapToDouble(Trade::price).sum();
  }

  @Benchmark
  public Object group() {
    Vec<Place> places = trades.map(t -> new Place(t.desk(), t.book()));
    return places.groups().reduce(trades.map(Trade::price), Double::sum).eval();
  }

  @Benchmark
  public Object groupInJava() {
    return list.stream()
        .collect(groupingBy(t -> new Place(t.desk(), t.book()), summingDouble(Trade::price)));
  }

  @Benchmark
  public Object sort() {
    return trades.sort(BY_PRICE).eval();
  }

  @Benchmark
  public Object sortInJava() {
    return list.stream().sorted(BY_PRICE).toList();
  }

  @Benchmark
  public Object top() {
    return trades.topK(TOP, Trade::price).eval();
  }

  @Benchmark
  public Object topInJava() {
    PriorityQueue<Trade> best = new PriorityQueue<>(BY_PRICE);
    for (Trade trade : list) {
      if (best.size() < TOP || trade.price() > best.element().price()) {
        best.add(trade);
        if (best.size() > TOP) {
          best.remove();
        }
      }
    }
    return best;
  }

  @Benchmark
  public double join() {
    return orders
        .join(quotes, Quote::day, Quote::day)
        .map((order, quote) -> order.amount() * quote.amount())
        .reduce(0.0, Double::sum);
  }

  @Benchmark
  public double joinInJava() {
    Map<Day, Double> prices = quoteList.stream().collect(toMap(Quote::day, Quote::amount));
    return orderList.stream()
        .mapToDouble(o -> o.amount() * prices.getOrDefault(o.day(), 0.0))
        .sum();
  }

  @Benchmark
  public double fallBack() {
    Map<Integer, Double> known = limits;
    return trades.map(t -> known.getOrDefault(t.desk(), 0.0)).reduce(0.0, Double::sum);
  }

  @Benchmark
  public double fallBackInJava() {
    return list.stream().mapToDouble(t -> limits.getOrDefault(t.desk(), 0.0)).sum();
  }

  @Benchmark
  public Object copyOf() {
    return Vec.copyOf(Trade.class, list);
  }

  @Benchmark
  public final Fields copyOfInJava() {
    Fields all = new Fields(new int[COUNT], new int[COUNT], new int[COUNT], new double[COUNT]);
    int i = 0;
    for (Trade trade : list) {
      all.ids[i] = trade.id();
      all.desks[i] = trade.desk();
      all.books[i] = trade.book();
      all.prices[i++] = trade.price();
    }
    return all;
  }

  @Benchmark
  public Object toList() {
    return trades.toList();
  }

  @Benchmark
  public Object toListInJava() {
    List<Trade> all = new ArrayList<>(COUNT);
    for (int i = 0; i < COUNT; i++) {
      all.add(new Trade(fields.ids[i], fields.desks[i], fields.books[i], fields.prices[i]));
    }
    return all;
  }
}
