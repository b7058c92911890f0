import dev.fuselage.Groups;
import dev.fuselage.RandomKey;
import dev.fuselage.Vec;

record LineItem(int shipDay, int status, double quantity, double price, double discount) {}

record Totals(double quantity, double revenue, long count) {
  Totals plus(Totals other) {
    return new Totals(quantity + other.quantity, revenue + other.revenue, count + other.count);
  }
}

/** A grouped aggregation over a million rows, in the manner of TPC-H query 1. */
void main() {
  RandomKey key = RandomKey.of(1);
  Vec<LineItem> items =
      Vec.tabulate(
              1_000_000,
              i -> {
                RandomKey row = key.split(i);
                return new LineItem(
                    (int) (i % 2500),
                    (int) (i % 3),
                    1 + row.integerAt(0, 50),
                    1000 * row.randomAt(1),
                    0.1 * row.randomAt(2));
              })
          .eval();

  Vec<LineItem> shipped = items.filter(item -> item.shipDay() < 2400);
  Groups<Integer> byStatus = shipped.map(LineItem::status).groups();
  Vec<Totals> totals =
      byStatus.reduce(
          shipped.map(item -> new Totals(item.quantity(), item.price() * (1 - item.discount()), 1)),
          Totals::plus);
  for (int group = 0; group < totals.size(); group++) {
    IO.println("status " + byStatus.keys().get(group) + ": " + totals.get(group));
  }
}
