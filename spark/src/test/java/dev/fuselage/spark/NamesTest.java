package dev.fuselage.spark;

import static org.apache.spark.sql.types.DataTypes.LongType;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.fuselage.Ufunc;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Test;

/** Names resolve as they do in {@code select}. */
class NamesTest {
  private static final SparkSession SPARK = LocalSpark.newSession();

  @Test
  void caseBackticksAndNestedFields() {
    Dataset<Row> data =
        SPARK.sql(
            "select 1 as Price, named_struct('b', 20) as a, 300 as `a.b`, 4000 as `c.d`, 50000 as `e``f`");
    Batches batches = Batches.of(data, "price", "a.b", "`a.b`", "c.d", "`e``f`");
    BatchFunction sum = columns -> columns.stream().reduce((a, b) -> a.add(b)).orElseThrow();
    assertThat(batches.reduce(sum, Ufunc.ADD).orElseThrow().toLong()).isEqualTo(54321);
    assertThat(
            Batches.of(data, "PRICE", "a.b")
                .mapScript("y.z", LongType, "PRICE + b")
                .select("`y.z`")
                .first()
                .getLong(0))
        .isEqualTo(21);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> batches.map("PRICE", LongType, sum))
        .withMessage("the Dataset has a column 'Price' already");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Batches.of(data, "a.*"))
        .withMessageContaining("UNRESOLVED_COLUMN");
  }

  @Test
  void theSessionSaysWhetherCaseMatters() {
    String query = "select 1 as x, 2 as X, 3 as y";
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Batches.of(SPARK.sql(query), "x"))
        .withMessageContaining("AMBIGUOUS_REFERENCE");

    SparkSession sensitive = LocalSpark.newSession();
    sensitive.conf().set("spark.sql.caseSensitive", true);
    Dataset<Row> data = sensitive.sql(query);
    assertThat(Batches.of(data, "X").map("Y", LongType, Ufunc.NEGATIVE).first().mkString(" "))
        .isEqualTo("1 2 3 -2");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Batches.of(data, "Y"))
        .withMessageContaining("UNRESOLVED_COLUMN");
  }

  @Test
  void afterAJoinANameNeedsItsTable() {
    Dataset<Row> joined =
        SPARK
            .sql("select 7 as id, 10 as x")
            .as("l")
            .join(SPARK.sql("select 7 as id, 3 as x").as("r"), "id");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Batches.of(joined, "x"))
        .withMessageContainingAll("AMBIGUOUS_REFERENCE", "`l`.`x`", "`r`.`x`");
    Batches both = Batches.of(joined, "l.x", "r.x");
    Dataset<Row> difference = both.map("d", LongType, Ufunc.SUBTRACT);
    assertThat(
            Batches.of(difference, "d", "r.id")
                .map("e", LongType, Ufunc.ADD)
                .select("r.x", "d", "e")
                .first()
                .mkString(" "))
        .isEqualTo("3 7 14");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> both.mapScript("d", LongType, "x"))
        .withMessageContaining("'x' would be ambiguous in a script, as 'l.x' or 'r.x'");
  }

  @Test
  void aNameIsNeverCode() {
    String input = "n = 0; \"*/ \\u000a";
    String output = "1 / 0) --\n`";
    Dataset<Row> data = SPARK.sql("select 2, 3").toDF("n", input);
    Row row = Batches.of(data, "n", input).mapScript(output, LongType, "n * n").first();
    assertThat(row.<Long>getAs(output)).isEqualTo(4);
  }
}
