import dev.fuselage.Groups;
import dev.fuselage.Join;
import dev.fuselage.Vec;
import dev.fuselage.io.Csv;
import dev.fuselage.io.CsvOptions;
import dev.fuselage.io.Table;

record Position(LocalDate date, String ticker, long shares) {}

record Close(LocalDate date, String ticker, double adjClose) {}

record Key(LocalDate date, String ticker) {}

record Worth(LocalDate date, double value) {}

/**
 * Joins two CSV files by date and ticker, and writes what the positions are worth on each day.
 *
 * <p>{@code ./fuselage java examples/JoinPrices.java [POSITIONS.csv CLOSES.csv]}
 */
void main(String[] files) throws IOException {
  Vec<Position> positions = read(files, 0, "synthetic-positions.csv").toVec(Position.class);
  Vec<Close> closes = read(files, 1, "synthetic-closes.csv").toVec(Close.class);

  Join<Position, Close> priced =
      positions.join(
          closes, p -> new Key(p.date(), p.ticker()), c -> new Key(c.date(), c.ticker()));
  Groups<LocalDate> days = priced.left().map(Position::date).groups();
  Vec<Double> totals = days.reduce(priced.map((p, c) -> p.shares() * c.adjClose()), Double::sum);

  Csv.writeTable(System.out, Table.of(days.keys().zip(totals, Worth::new)), CsvOptions.DEFAULT);
  priced.unmatchedLeft().stream().forEach(position -> IO.println("no price for " + position));
}

Table read(String[] files, int number, String sample) throws IOException {
  Path source = Path.of(System.getProperty("jdk.launcher.sourcefile", "examples/JoinPrices.java"));
  return Csv.readTable(files.length > 0 ? Path.of(files[number]) : source.resolveSibling(sample));
}
