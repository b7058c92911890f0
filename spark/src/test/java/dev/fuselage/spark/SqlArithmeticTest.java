package dev.fuselage.spark;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.types.DataTypes.LongType;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import dev.fuselage.Ufunc;
import dev.fuselage.type.DType;
import java.util.List;
import java.util.concurrent.Callable;
import org.apache.spark.SparkThrowable;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.DataType;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Casts and sums beside SQL's own, in ANSI mode and out of it. */
class SqlArithmeticTest {
  private static final SparkSession ANSI = session(true);
  private static final SparkSession LENIENT = session(false);
  private static final String MAX = Long.MAX_VALUE + "L";

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "double('NaN'), double('-inf'), -0d, 0.5d, -128.9d, 300.7d, 7e4d, -3e9d, 1e19d, 1e300d",
        "0L, 128L, -32769L, 4294967297L, 9007199791611905L, -9223372036854775808L",
        "(true), (false)"
      })
  void withAnsiOffEveryCastGivesWhatSqlGives(String values) {
    Dataset<Row> ours = column(LENIENT, values);
    Dataset<Row> theirs = ours;
    for (String type :
        List.of("boolean", "tinyint", "smallint", "int", "bigint", "float", "double")) {
      ours = Batches.of(ours, "x").map(type, DataType.fromDDL(type), List::getFirst);
      theirs = theirs.withColumn(type, col("x").cast(type));
    }
    assertThat(ours.collectAsList()).isEqualTo(theirs.collectAsList());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      value = {
        "1d, double('NaN') | bigint",
        "1d, 2147483648d | int",
        "float('-inf') | smallint",
        "1L, -2147483649L | int",
        "array(1, 128) | array<tinyint>"
      })
  void inAnsiModeACastThrowsAsSqlDoes(String values, String type) {
    Dataset<Row> data = column(ANSI, values);
    assertSameError(
        "CAST_OVERFLOW",
        () ->
            Batches.of(data, "x").map("y", DataType.fromDDL(type), List::getFirst).collectAsList(),
        () -> data.select(col("x").cast(type)).collectAsList());
  }

  @Test
  void inAnsiModeValuesAtTheBoundsAreKept() {
    Dataset<Row> data = column(ANSI, "127.9d, -128.9d");
    assertThat(
            Batches.of(data, "x")
                .map("y", DataType.fromDDL("tinyint"), List::getFirst)
                .collectAsList())
        .isEqualTo(data.selectExpr("x", "tinyint(x)").collectAsList());
  }

  @Test
  void anUnsignedResultIsCastAsADecimalIs() {
    BatchFunction unsigned = columns -> columns.getFirst().astype(DType.UINT64);
    Dataset<Row> data = column(ANSI, "-1L");
    assertSameError(
        "CAST_OVERFLOW",
        () -> Batches.of(data, "x").map("y", LongType, unsigned).collectAsList(),
        () -> data.selectExpr("bigint(18446744073709551615)").collectAsList());
  }

  @Test
  @Tag("smoke")
  void inAnsiModeASumThrowsAsSoonAsItOverflows() {
    assertSumOverflows(column(ANSI, MAX + ", 1L, -5L"));
  }

  @Test
  void inAnsiModeTheSumOfPartitionsMayOverflow() {
    assertSumOverflows(ANSI.range(0, 2, 1, 2).selectExpr(MAX + " - id as x"));
  }

  @Test
  void otherSumsAreSqls() {
    for (Dataset<Row> data :
        List.of(
            column(LENIENT, MAX + ", 2L"),
            // The second batch overflows on its own, but the running sum does not.
            column(ANSI, "-5L, -" + MAX + " + 9, " + MAX + ", 3L"),
            column(ANSI, "2147483647, 2147483647"),
            column(ANSI, "3e38f, 3e38f, 1e38f"))) {
      assertThat(Batches.of(data, "x").withRows(2).reduce(Ufunc.ADD).orElseThrow().item())
          .isEqualTo(data.selectExpr("sum(x)").first().get(0));
    }
  }

  private static void assertSumOverflows(Dataset<Row> data) {
    assertSameError(
        "ARITHMETIC_OVERFLOW",
        () -> Batches.of(data, "x").reduce(Ufunc.ADD),
        () -> data.selectExpr("sum(x)").first());
  }

  private static void assertSameError(String condition, Callable<?> ours, Callable<?> theirs) {
    Throwable expected = catchThrowable(theirs::call);
    Throwable actual = catchThrowable(ours::call);
    assertThat(actual).hasSameClassAs(expected);
    assertThat(((SparkThrowable) actual).getCondition())
        .isEqualTo(((SparkThrowable) expected).getCondition())
        .startsWith(condition);
    assertThat(((SparkThrowable) actual).getMessageParameters().get("value"))
        .isEqualTo(((SparkThrowable) expected).getMessageParameters().get("value"));
  }

  private static Dataset<Row> column(SparkSession session, String values) {
    return session.sql("select * from values " + values + " as t(x)");
  }

  private static SparkSession session(boolean ansi) {
    SparkSession session = LocalSpark.newSession();
    session.conf().set("spark.sql.ansi.enabled", ansi);
    session.conf().set("spark.sql.leafNodeDefaultParallelism", 1);
    return session;
  }
}
