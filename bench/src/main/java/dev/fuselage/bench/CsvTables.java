package dev.fuselage.bench;

import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.io.Csv;
import dev.fuselage.io.Table;
import dev.fuselage.io.TextColumn;
import dev.fuselage.io.TimeColumn;
import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Setup;

/** A million prices with a date, a ticker and a time. peers/csv_tables.py reads the same file. */
public class CsvTables extends Timed {
  private static final int ROWS = 1_000_000;
  private static final int TICKERS = 500;
  private static final Path FILE = Path.of("bench/target/prices.csv");

  private final Table prices = prices();

  @Setup
  public void save() throws IOException {
    write();
  }

  @Benchmark
  public void write() throws IOException {
    Csv.writeTable(FILE, prices);
  }

  @Benchmark
  public List<NdArray> readNumbers() throws IOException {
    Table table = Csv.readTable(FILE);
    return List.of(table.get("close"), table.get("volume"));
  }

  @Benchmark
  public List<NdArray> readAll() throws IOException {
    Table table = Csv.readTable(FILE);
    return List.of(
        table.times("date").counts().eval(),
        table.text("ticker").codes().eval(),
        table.times("time").counts().eval(),
        table.get("close"),
        table.get("volume"));
  }

  private static Table prices() {
    NdArray row = Nd.arange(ROWS);
    NdArray days = row.floorDiv(TICKERS).add(16_000);
    NdArray millis = row.mul(1237).add(1_400_000_000_000L);
    List<String> tickers = IntStream.range(0, TICKERS).mapToObj(n -> "K" + n).toList();
    return Table.of("date", TimeColumn.ofCounts(days, ChronoUnit.DAYS, LocalDate.class))
        .with("ticker", TextColumn.ofCodes(row.mod(TICKERS), tickers))
        .with("time", TimeColumn.ofCounts(millis, ChronoUnit.MILLIS, LocalDateTime.class))
        .with("close", Nd.wrap(uniform(1, ROWS)).mul(50_000).floor().div(100).eval())
        .with("volume", row.mul(7919).mod(1_000_000).eval());
  }
}
