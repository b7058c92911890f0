package dev.fuselage.bench;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.sum;
import static org.apache.spark.sql.functions.udf;

import dev.fuselage.NdArray;
import dev.fuselage.Ufunc;
import dev.fuselage.spark.Batches;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.api.java.UDF3;
import org.apache.spark.sql.types.DataTypes;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** The sum of 2^22 option prices, from a cached Dataset on a local master with two cores. */
@Warmup(iterations = 6, time = 3)
@Measurement(iterations = 5, time = 3)
public class OnSpark extends Timed {
  private final SparkSession spark =
      SparkSession.builder()
          .master("local[2]")
          .config("spark.driver.host", "127.0.0.1")
          .config("spark.ui.enabled", false)
          .getOrCreate();
  private final Dataset<Row> options =
      spark
          .range(0, 1 << 22, 1, 2)
          .selectExpr("0.1 + rand(1) as spot", "0.1 + rand(2) as strike", "0.1 + rand(3) as years")
          .cache();
  private final Batches batches = Batches.of(options, "spot", "strike", "years");

  @TearDown
  public void stop() {
    spark.stop();
  }

  @Benchmark
  public Row sqlExpression() {
    return total(
        options
            .selectExpr("*", "0.3d * sqrt(years) as spread")
            .selectExpr("*", "(ln(spot / strike) + 0.065d * years) / spread as d")
            .selectExpr(
                "spot * %s - strike * exp(-0.02d * years) * %s as price"
                    .formatted(normalCdf("d"), normalCdf("(d - spread)"))));
  }

  @Benchmark
  public Row rowUdf() {
    UDF3<Double, Double, Double, Double> price =
        (spot, strike, years) -> Options.price(spot, strike, years);
    return total(
        options.withColumn(
            "price",
            udf(price, DataTypes.DoubleType).apply(col("spot"), col("strike"), col("years"))));
  }

  @Benchmark
  public Row fuselageMap() {
    return total(batches.map("price", DataTypes.DoubleType, OnSpark::price));
  }

  @Benchmark
  public double fuselageReduce() {
    return batches.reduce(OnSpark::price, Ufunc.ADD).orElseThrow().toDouble();
  }

  private static NdArray price(List<NdArray> columns) {
    return Options.price(columns.get(0), columns.get(1), columns.get(2));
  }

  private static Row total(Dataset<Row> priced) {
    return priced.agg(sum("price")).first();
  }

  private static String normalCdf(String d) {
    return "(0.5d + sign(D) * (0.5d - exp(-0.5d * D * D) * 0.3989422804d * K * (0.31938153d + K * (-0.356563782d + K * (1.781477937d + K * (-1.821255978d + K * 1.330274429d))))))"
        .replace("K", "(1 / (1 + 0.2316419d * abs(D)))")
        .replace("D", d);
  }
}
