package dev.fuselage.spark;

import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.types.DataTypes.LongType;
import static org.apache.spark.sql.types.DataTypes.createArrayType;
import static org.assertj.core.api.Assertions.assertThat;

import dev.fuselage.Ufunc;
import dev.fuselage.spark.internal.connect.ConnectEngine;
import dev.fuselage.spark.internal.job.ColumnType;
import dev.fuselage.spark.internal.job.Job;
import dev.fuselage.spark.internal.job.Primitive;
import dev.fuselage.spark.internal.job.Total;
import java.util.List;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.junit.jupiter.api.Test;

/** What a Spark Connect client asks of its server, here asked of a classic session. */
class ConnectEngineTest {
  @Test
  void mapsAndReductionsAgreeWithSql() {
    Dataset<Row> data =
        LocalSpark.newSession()
            .range(0, 20, 1, 2)
            .selectExpr(
                "string(id) as text",
                "if(id = 3, null, array(id, 1)) as v",
                "1 / (id - 5) as ratio");
    List<Column> inputs = List.of(col("v"));
    Job.Kernel twice =
        new Job.Kernel(
            List.of(new ColumnType("v", Primitive.LONG, 1)),
            4,
            columns -> columns.getFirst().mul(2),
            true);

    Dataset<Row> safe = data.drop("ratio");
    assertThat(
            new ConnectEngine()
                .map(safe, inputs, new Job.Mapping(twice, "w", createArrayType(LongType)))
                .collectAsList())
        .isEqualTo(safe.selectExpr("*", "transform(v, e -> 2 * e)").collectAsList());

    Job.Reduction sum = new Job.Reduction(twice, Ufunc.ADD);
    Total total = new Total(sum);
    new ConnectEngine().reduce(data, inputs, sum).forEach(total::addPacked);
    assertThat(total.value().orElseThrow().toLongArray()).containsExactly(2 * 187, 2 * 19);
  }
}
