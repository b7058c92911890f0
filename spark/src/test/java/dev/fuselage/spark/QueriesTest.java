package dev.fuselage.spark;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.expr;
import static org.apache.spark.sql.types.DataTypes.LongType;
import static org.apache.spark.sql.types.DataTypes.createArrayType;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fuselage.Ufunc;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A map among other operators, beside the same query with a SQL expression in its place. */
class QueriesTest {
  private static final SparkSession SPARK = LocalSpark.newSession();
  private static final Dataset<Row> NUMBERS =
      SPARK.range(0, 40, 1, 2).selectExpr("id", "id % 4 as key", "20 - id as n");

  /** It throws for the row whose {@code id} is 20. */
  private static final Ufunc QUOTIENT = Ufunc.of((Long n) -> 1000 / n);

  @ParameterizedTest
  @ValueSource(
      strings = {
        "select * from t where y > 60 and key = 1",
        "select key, sum(y), count(distinct y), count(distinct id) from t group by key",
        "select y, count(*) from t group by y",
        "select a.id, a.y, b.y from t a join t b on a.y = -b.y",
        "select id from t a where exists (select 1 from t b where b.y > a.y and b.key = a.key)",
        "select id, (select max(y) from t) from t left anti join range(60) r on y = r.id",
        "select y from t union all select y + 1 from t",
        "select id, sum(y) over (partition by key order by id) from t",
        "with c as (select id, y, rand(1) as r from t) select a.y, b.y, a.r < 1 and b.r < 1 from c a join c b on a.id = b.id + 1",
      })
  void queriesAboveAMap(String query) {
    Dataset<Row> safe = NUMBERS.where("n != 0");
    assertSame(
        safe,
        mapped -> {
          mapped.createOrReplaceTempView("t");
          return SPARK.sql(query);
        });
  }

  @Test
  void aMapMayReadKeysAndTotals() {
    assertSame(NUMBERS.groupBy("key").agg(expr("sum(n) + key + 100 as n")), mapped -> mapped);
    assertSame(NUMBERS.groupBy(expr("key + 1 as n")).count(), mapped -> mapped.where("y > 300"));
  }

  @Test
  void rowsThatAFilterOrALimitDropsAreNotComputed() {
    Dataset<Row> onePartition = NUMBERS.coalesce(1);
    assertSame(onePartition.limit(5), mapped -> mapped);
    assertSame(onePartition, mapped -> mapped.limit(5));
    assertSame(NUMBERS.orderBy("key", "n"), mapped -> mapped.limit(3));

    // Spark then merges the two filters, with the call inside.
    SparkSession merging = LocalSpark.newSession();
    merging.conf().set("spark.sql.optimizer.avoidDoubleFilterEval", false);
    assertSame(
        merging.range(0, 9, 1, 1).toDF("n").where("n != 0"), mapped -> mapped.where("y > 200"));
  }

  @Test
  void columnsThatNobodyNeedsAreNotComputed() {
    Dataset<Row> data = NUMBERS.selectExpr("id", "n", "1 / n as ratio");
    assertThat(Batches.of(data, "id").reduce(Ufunc.ADD).orElseThrow().toLong()).isEqualTo(780);
    assertThat(Batches.of(data, "id").map("y", LongType, Ufunc.SQUARE).select("y").collectAsList())
        .hasSize(40);
    assertThat(Batches.of(data, "n").map("y", LongType, QUOTIENT).select("id").collectAsList())
        .hasSize(40);
  }

  @Test
  void aDatasetJoinsItself() {
    assertSame(
        NUMBERS.where("n != 0"),
        mapped ->
            mapped
                .as("a")
                .join(mapped.as("b"), col("a.id").equalTo(col("b.key")))
                .select("a.y", "b.y"));
  }

  @Test
  void aSessionWithoutOurRuleComputesRowByRow() throws Exception {
    Dataset<Row> data = SPARK.sql("select * from values array(1, 2), null, array(3) as t(v)");
    Batches.of(data, "v")
        .mapScript("w", createArrayType(LongType), "v * v")
        .createGlobalTempView("squares");
    Dataset<Row> elsewhere =
        LocalSpark.newSession().sql("select string(w) from global_temp.squares");
    assertThat(elsewhere.as(Encoders.STRING()).collectAsList())
        .containsExactly("[1, 4]", null, "[9]");
  }

  private static void assertSame(Dataset<Row> data, UnaryOperator<Dataset<Row>> query) {
    List<Row> expected = query.apply(data.withColumn("y", expr("1000 div n"))).collectAsList();
    Dataset<Row> actual = query.apply(Batches.of(data, "n").map("y", LongType, QUOTIENT));
    assertThat(actual.collectAsList()).isNotEmpty().containsExactlyInAnyOrderElementsOf(expected);
    // No call is left to be evaluated row by row.
    assertThat(actual.queryExecution().executedPlan().toString())
        .contains("Fuselage map")
        .doesNotContain("fuselage(");
  }
}
