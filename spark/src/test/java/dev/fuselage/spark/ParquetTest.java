package dev.fuselage.spark;

import static org.apache.spark.sql.types.DataTypes.DoubleType;
import static org.apache.spark.sql.types.DataTypes.LongType;
import static org.apache.spark.sql.types.DataTypes.createArrayType;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import dev.fuselage.Nd;
import dev.fuselage.Ufunc;
import java.nio.file.Path;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Spark's own batches, whose vectors the reader fills again for every 64 rows. */
class ParquetTest {
  private static final SparkSession SPARK = LocalSpark.newSession();
  private static final BatchFunction SIZES =
      columns -> Nd.onesLike(columns.getFirst()).mul(columns.getFirst().shape(0));

  private static Dataset<Row> table;

  @BeforeAll
  static void writeTable(@TempDir Path folder) {
    SPARK.conf().set("spark.sql.parquet.columnarReaderBatchSize", 64);
    String path = folder.resolve("table").toString();
    SPARK
        .range(0, 600, 1, 1)
        .selectExpr(
            "id",
            "if(id % 7 = 0 or id between 120 and 200, null, id / 4) as x",
            "int(id % 3) as n",
            "string(id) as text",
            "if(id % 11 = 0, null, array_repeat(if(id % 13 = 0, null, id), int(id / 100))) as v",
            "named_struct('a', id, 'b', -id) as s",
            "map(id, decimal(id)) as m",
            "map(1, nullif(id % 3, 0)) as gaps",
            "array(id, id) as pair",
            "int(id / 300) as part")
        .write()
        .partitionBy("part")
        .parquet(path);
    table = SPARK.read().parquet(path);
  }

  @Test
  @Tag("smoke")
  void mapsAndReductionsAgreeWithSql() {
    Batches batches = Batches.of(table, "n", "x", "part").withRows(25);
    Dataset<Row> expected = table.selectExpr("*", "2 * x + n + part as y");
    assertThat(batches.mapScript("y", DoubleType, "2 * x + n + part").collectAsList())
        .isEqualTo(expected.collectAsList());
    assertThat(Batches.of(table.where("n > 0"), "id").reduce(Ufunc.ADD).orElseThrow().toLong())
        .isEqualTo(120_000);
  }

  @Test
  void arraysAgreeWithSql() {
    assertThat(
            Batches.of(table, "v", "x")
                .mapScript("w", createArrayType(DoubleType), "v * x[:, None]")
                .select("w", "v")
                .collectAsList())
        .isEqualTo(
            table
                .selectExpr(
                    "if(x is null or exists(v, e -> e is null), null, transform(v, e -> e * x))",
                    "v")
                .collectAsList());
  }

  @Test
  void theReadersBatchesReachTheFunctionWhateverTheNamesAndOrder() {
    Dataset<Row> renamed = table.selectExpr("pair", "n as k", "text");
    assertThat(Batches.of(renamed, "k", "pair").reduce(SIZES, Ufunc.MAXIMUM).orElseThrow().toLong())
        .isEqualTo(64);

    Dataset<Row> once =
        Batches.of(table.select("text", "n", "id"), "n", "id").map("first", LongType, SIZES);
    Dataset<Row> twice = Batches.of(once, "id", "first").map("second", LongType, SIZES);
    assertThat(twice.selectExpr("max(first)", "max(second)", "count(text)").first().mkString(" "))
        .isEqualTo("64 64 600");
    assertThat(planOf(twice))
        .containsOnlyOnce("ColumnarToRow")
        .containsPattern("(?s)ColumnarToRow.*Fuselage.*Fuselage");
  }

  @Test
  void batchesOfAFewScalarsAreJoined() {
    Dataset<Row> sizes = Batches.of(table, "id").withRows(130).map("size", LongType, SIZES);
    assertThat(sizes.select("x", "n", "size").collectAsList())
        .isEqualTo(table.selectExpr("x", "n", "if(id % 300 < 260, 130L, 40L)").collectAsList());
  }

  @Test
  void aRowKeepsItsFileThoughItsBatchSpansSeveral() {
    SparkSession packing = LocalSpark.newSession();
    packing.conf().set("spark.sql.files.minPartitionNum", 1);
    Dataset<Row> files = packing.read().parquet(table.inputFiles());
    Dataset<Row> mapped =
        Batches.of(files, "id").map("y", LongType, Ufunc.NEGATIVE).where("y < -9");
    Dataset<Row> named = mapped.selectExpr("y", "input_file_name()");
    assertThat(named.collectAsList())
        .isEqualTo(files.where("id > 9").selectExpr("-id", "input_file_name()").collectAsList());
    assertThat(readSchema(named)).isEqualTo("struct<id:bigint>");
  }

  @Test
  void aFilterBelowKeepsBatchesAndEveryKindOfColumn() {
    table.createOrReplaceTempView("t");
    Dataset<Row> some =
        SPARK.sql(
            "select * from t where (id < 64 or id > 250 and n = 1) and id < (select max(id) - 9 from t)");
    Dataset<Row> mapped = Batches.of(some, "x").map("y", DoubleType, Ufunc.NEGATIVE);
    assertThat(mapped.collectAsList()).isEqualTo(some.selectExpr("*", "-x").collectAsList());
    assertThat(planOf(mapped)).containsPattern("Fuselage map.*\\n.*FilterBatches");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "n != 0 and 10 / n > 1 and 10 / n < 6; 200",
        "(x > 0 or id < 0) and 10 / (id % 7) > 6; 74",
        "size(map_filter(gaps, (k, v) -> v is null)) = 1; 200",
      })
  void aFilterBelowKeepsItsGuardsAndSeesNestedNulls(String condition, int rows) {
    Dataset<Row> mapped =
        Batches.of(table.where(condition), "id").map("y", LongType, Ufunc.NEGATIVE).select("y");
    assertThat(mapped.collectAsList()).hasSize(rows);
  }

  @Test
  void onlyTheColumnsAndPartitionsNeededAreRead() {
    Dataset<Row> mapped = Batches.of(table, "x", "s.a").map("y", DoubleType, Ufunc.ADD);
    assertThat(readSchema(mapped.select("y", "n")))
        .isEqualTo("struct<x:double,n:int,s:struct<a:bigint>>");
    assertThat(readSchema(mapped.select("s.b"))).isEqualTo("struct<s:struct<b:bigint>>");
    assertThat(planOf(mapped.where("part = 1 and id > 400")))
        .containsPattern("PartitionFilters: \\[[^]]*part#\\d+ = 1")
        .contains("GreaterThan(id,400)");
  }

  @Test
  void aFilterOnTheResultDoesNotComputeItAgain() {
    assumeFalse(SPARK.version().matches("4\\.[01]\\..*"), "these copy any function into a filter");
    assertThat(planOf(Batches.of(table, "x").map("y", DoubleType, Ufunc.SQRT).where("y > 2")))
        .containsOnlyOnce("Fuselage");
  }

  @Test
  void cachesAreReadInBatchesAndResultsCanBeCached() {
    Dataset<Row> numbers = table.select("id", "x").cache();
    Dataset<Row> negated = Batches.of(numbers, "x").map("y", DoubleType, Ufunc.NEGATIVE).cache();
    assertThat(
            negated
                .select("y")
                .queryExecution()
                .optimizedPlan()
                .exists(node -> node.nodeName().equals("Fuselage")))
        .isFalse();

    // Adaptive execution plans this again once the cache is read.
    Dataset<Row> total =
        Batches.of(negated.where("id % 5 = 0"), "y", "id")
            .map("z", DoubleType, Ufunc.ADD)
            .selectExpr("sum(z)");
    assertThat(total.collectAsList())
        .isEqualTo(table.where("id % 5 = 0").selectExpr("sum(id - x)").collectAsList());
    assertThat(planOf(total))
        .containsPattern("Fuselage map.*\\n.*FilterBatches.*\\n.*TableCacheQueryStage");
    List.of(negated, numbers).forEach(Dataset::unpersist);
  }

  private static String readSchema(Dataset<Row> data) {
    return planOf(data).replaceFirst("(?s).*ReadSchema: (\\S+).*", "$1");
  }

  private static String planOf(Dataset<Row> data) {
    return data.queryExecution().executedPlan().toString();
  }
}
