package dev.fuselage.bench;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.sum;
import static org.apache.spark.sql.functions.udf;

import dev.fuselage.NdArray;
import dev.fuselage.Ufunc;
import dev.fuselage.spark.Batches;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.io.FileUtils;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.api.java.UDF3;
import org.apache.spark.sql.types.DataTypes;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** The sum of 2^24 option prices, from Parquet on a local master with two cores. */
@Warmup(iterations = 8, time = 2)
@Measurement(iterations = 5, time = 2)
@SuppressWarnings("NullAway.Init") // JMH sets the data, and then calls writeTable
public class OnSpark extends Timed {
  private static final Ufunc LAMBDA =
      Ufunc.of((Double spot, Double strike, Double years) -> Options.price(spot, strike, years));

  /**
   * Quotes are in whole cents and days, so Parquet encodes them. Random doubles do not compress.
   */
  @Param({"quotes", "random"})
  public String data;

  private SparkSession spark;
  private Path folder;
  private Dataset<Row> options;
  private Batches batches;

  @Setup
  public void writeTable() throws IOException {
    spark =
        SparkSession.builder()
            .master("local[2]")
            .config("spark.driver.host", "127.0.0.1")
            .config("spark.driver.bindAddress", "127.0.0.1")
            .config("spark.ui.enabled", false)
            .getOrCreate();
    folder = Files.createTempDirectory("options");
    Dataset<Row> table =
        spark
            .range(0, 1 << 24, 1, 2)
            .selectExpr(
                "10 + 100 * rand(1) as spot",
                "10 + 100 * rand(2) as strike",
                "0.1 + rand(3) as years");
    if (data.equals("quotes")) {
      table =
          table.selectExpr(
              "rint(spot * 100) / 100 as spot",
              "rint(strike * 100) / 100 as strike",
              "rint(years * 365) / 365 as years");
    }
    table.write().mode("overwrite").parquet(folder.toString());
    options = spark.read().parquet(folder.toString());
    batches = Batches.of(options, "spot", "strike", "years");
  }

  @TearDown
  public void stop() throws IOException {
    spark.stop();
    FileUtils.deleteDirectory(folder.toFile());
  }

  /** What all the others pay for reading the file. */
  @Benchmark
  public Row scanAlone() {
    return total(options.selectExpr("spot + strike + years as price"));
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
  public Row fuselageLambda() {
    return total(batches.map("price", DataTypes.DoubleType, LAMBDA));
  }

  @Benchmark
  public Row fuselageArrays() {
    return total(batches.map("price", DataTypes.DoubleType, OnSpark::price));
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
