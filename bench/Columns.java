import dev.fuselage.arrow.ArrowFiles;
import dev.fuselage.io.Table;
import dev.fuselage.parquet.ParquetFiles;

/**
 * For {@code peers/columns.py}: the median time to open FILE and sum COLUMN, over so many CALLS.
 */
void main(String[] args) throws IOException {
  Path file = Path.of(args[0]);
  double[] millis = new double[Integer.parseInt(args[2])];
  for (int call = 0; call < millis.length; call++) {
    long start = System.nanoTime();
    Table table =
        args[0].endsWith(".parquet") ? ParquetFiles.readTable(file) : ArrowFiles.readTable(file);
    table.get(args[1]).sum().eval();
    millis[call] = (System.nanoTime() - start) / 1e6;
  }
  double[] later = Arrays.stream(millis).skip(millis.length / 2).sorted().toArray();
  IO.println(later[later.length / 2]);
}
