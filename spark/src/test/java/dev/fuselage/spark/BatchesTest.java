package dev.fuselage.spark;

import static org.apache.spark.sql.types.DataTypes.DoubleType;
import static org.apache.spark.sql.types.DataTypes.LongType;
import static org.apache.spark.sql.types.DataTypes.createArrayType;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.Ufunc;
import dev.fuselage.io.Npy;
import dev.fuselage.script.ScriptException;
import dev.fuselage.type.DType;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import jdk.jfr.Recording;
import jdk.jfr.consumer.RecordingFile;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The module on a local master with two cores. */
class BatchesTest {
  private static final SparkSession SPARK = LocalSpark.newSession();

  @Test
  void ufuncsScriptsAndFunctionsAgreeWithSqlAroundNullsAndEmptyPartitions() {
    double scale = 2;
    Dataset<Row> data =
        SPARK
            .range(0, 1000, 1, 5)
            .where("id < 300 or id >= 700")
            .selectExpr("if(id % 7 = 0, null, id / 4) as x", "int(id) as n", "'text' as other");
    Batches batches = Batches.of(data, "x", "n").withRows(33);
    List<Row> expected = data.selectExpr("*", "2 * x + n").collectAsList();
    assertThat(
            batches
                .map("y", DoubleType, Ufunc.of((Double x, Integer n) -> scale * x + n))
                .collectAsList())
        .isEqualTo(expected);
    assertThat(batches.mapScript("y", DoubleType, "2 * x + n").collectAsList()).isEqualTo(expected);
    assertThat(
            batches
                .map("y", DoubleType, columns -> columns.get(0).mul(2).add(columns.get(1)))
                .collectAsList())
        .isEqualTo(expected);
  }

  @Test
  void arraysMayDifferInLengthFromRowToRow() {
    Dataset<Row> data =
        SPARK
            .sql(
                "select * from values array(1, 2), array(3, 4), null, array(5, null), array(6, 7, 8), array() as t(v)")
            .coalesce(1);
    Dataset<Row> sums =
        Batches.of(data, "v").mapScript("running", createArrayType(LongType), "v.cumsum(axis=1)");
    assertThat(sums.selectExpr("string(running)").as(Encoders.STRING()).collectAsList())
        .containsExactly("[1, 3]", "[3, 7]", null, null, "[6, 13, 21]", "[]");
  }

  @Test
  void nestedArraysAreMatrices() {
    Dataset<Row> data = SPARK.sql("select array(array(1, 2, 3), array(4, 5, 6)) as m");
    Dataset<Row> turned =
        Batches.of(data, "m")
            .map(
                "t",
                createArrayType(createArrayType(LongType)),
                columns -> columns.getFirst().swapaxes(1, 2));
    assertThat(turned.selectExpr("string(t)").first().getString(0))
        .isEqualTo("[[1, 4], [2, 5], [3, 6]]");
  }

  @Test
  void localRowsAreComputedInBatchesToo() {
    Dataset<Row> data = SPARK.sql("select * from values 1, 2, 3, 4, 5 as t(n)");
    Dataset<Row> sizes =
        Batches.of(data, "n").withRows(2).mapScript("size", LongType, "0 * n + len(n)");
    assertThat(sizes.select("size").as(Encoders.LONG()).collectAsList())
        .containsExactly(2L, 2L, 2L, 2L, 1L);
  }

  @Test
  void wideRowsMakeShorterBatches() {
    Dataset<Row> data =
        SPARK
            .range(0, 40, 1, 1)
            .selectExpr("id", "repeat(string(int(rand(1) * 9)), 1 << 20) as text");
    Dataset<Row> sizes = Batches.of(data, "id").mapScript("size", LongType, "0 * id + len(id)");
    assertThat(sizes.selectExpr("max(size)", "sum(length(text)) >> 20").first())
        .isEqualTo(RowFactory.create(32L, 40L));
  }

  @Test
  void reductionsKeepTheOrderOfRowsAndPartitions() {
    Dataset<Row> data =
        SPARK.range(1, 1001, 1, 7).selectExpr("if(id > 990 or id < 4, null, id) as n");
    Batches batches = Batches.of(data, "n").withRows(50);
    assertThat(batches.reduce(Ufunc.of((Long first, Long _) -> first)).orElseThrow().toLong())
        .isEqualTo(4);
    assertThat(batches.reduce(Ufunc.of((Long _, Long last) -> last)).orElseThrow().toLong())
        .isEqualTo(990);
    assertThat(
            batches
                .reduce(columns -> columns.getFirst().greater(490), Ufunc.ADD)
                .orElseThrow()
                .toLong())
        .isEqualTo(500);
    assertThat(Batches.of(data.where("n is null"), "n").reduce(Ufunc.ADD)).isEmpty();
  }

  @Test
  void tasksUseTheirOwnCoresAndShareTheirKernels(@TempDir Path folder) throws IOException {
    // Smaller batches have no plan, and their runs are not recorded.
    Batches batches = Batches.of(SPARK.range(0, 60 * 70_000, 1, 20).toDF(), "id").withRows(70_000);
    Ufunc digits = Ufunc.of((Long n) -> (n ^ 12345) & 77);
    try (Recording recording = new Recording()) {
      recording.start();
      batches.reduce(columns -> digits.apply(columns.getFirst()), Ufunc.MAXIMUM);
      recording.dump(folder.resolve("job.jfr"));
    }
    var events =
        RecordingFile.readAllEvents(folder.resolve("job.jfr")).stream()
            .collect(Collectors.groupingBy(event -> event.getEventType().getName()));
    assertThat(events.get("dev.fuselage.KernelCompile")).hasSizeLessThan(20);
    assertThat(events.get("dev.fuselage.KernelRun"))
        .filteredOn(run -> run.getThread().getJavaName().startsWith("Executor"))
        .hasSizeGreaterThanOrEqualTo(60)
        .allMatch(run -> run.getString("device").contains("1 thread,"));
  }

  @Test
  void shardsAreReadInBlocksOfRows(@TempDir Path folder) throws IOException {
    NdArray all = Nd.arange(3 * 70).astype(DType.UINT8).reshape(70, 3);
    Npy.save(folder.resolve("a.npy"), all.slice(":25"));
    Npy.save(folder.resolve("b.npy"), all.slice(":0"));
    Npy.save(folder.resolve("c.npy"), all.slice("25:"));
    Dataset<Row> rows = NpyShards.read(SPARK, folder, 20);
    assertThat(rows.rdd().getNumPartitions()).isEqualTo(5);
    assertThat(rows.where("row = 69").selectExpr("string(value)").first().getString(0))
        .isEqualTo("[207, 208, 209]");
    assertThat(Batches.of(rows, "value").reduce(Ufunc.ADD).orElseThrow().toLongArray())
        .isEqualTo(all.sum(0).toLongArray());

    Npy.save(folder.resolve("d.npy"), Nd.ones(2, 4));
    assertThatThrownBy(() -> NpyShards.read(SPARK, folder, 20))
        .hasMessageContainingAll("d.npy has rows of float64 in shape [4]", "a.npy");
  }

  @Test
  void mistakesAreNamed() {
    Dataset<Row> data = SPARK.sql("select 1.5 as price, 2 as n");
    Batches n = Batches.of(data, "n");
    assertThatThrownBy(() -> Batches.of(data, "price"))
        .hasMessageContaining("'price' holds decimal(2,1)");
    assertThatThrownBy(() -> Batches.of(data, "m"))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining("price");
    assertThatThrownBy(() -> n.map("y", DoubleType, Ufunc.HYPOT))
        .hasMessage("hypot takes 2 columns, not 1");
    assertThatThrownBy(() -> n.mapScript("y", DoubleType, "n +"))
        .isInstanceOf(ScriptException.class);
    assertThatThrownBy(() -> n.mapScript("y", DoubleType, "n.sum()").collectAsList())
        .hasMessageContaining("its first axis must run over the rows");
    Dataset<Row> ragged = SPARK.sql("select * from values array(1, 2), array(3) as t(v)");
    assertThatThrownBy(() -> Batches.of(ragged, "v").reduce(Ufunc.ADD))
        .hasMessageContaining("rows of shapes [2] and [1] cannot be reduced together");
  }
}
