package dev.fuselage.spark.internal.plan;

import dev.fuselage.spark.internal.job.Engine;
import dev.fuselage.spark.internal.job.Job;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.ExperimentalMethods;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.rules.Rule;
import org.apache.spark.sql.classic.ExpressionUtils;
import org.apache.spark.sql.classic.SparkSession;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.execution.SparkStrategy;
import org.apache.spark.sql.types.DataTypes;
import scala.collection.immutable.Seq;

/** Puts jobs into query plans, and adds the rule and the strategy that they need to the session. */
public final class ClassicEngine implements Engine {
  private static final Rule<LogicalPlan> EXTRACTION = new Extraction();
  private static final SparkStrategy PLANNING = new Planning();

  @Override
  public Dataset<Row> map(Dataset<Row> data, List<Column> inputs, Job.Mapping job) {
    extend(data.sparkSession().experimental());
    List<Expression> arguments =
        inputs.stream().map(((SparkSession) data.sparkSession())::expression).toList();
    return data.withColumn(job.name(), ExpressionUtils.column(new Call(job, Trees.seq(arguments))));
  }

  @Override
  public List<byte[]> reduce(Dataset<Row> data, List<Column> inputs, Job.Reduction job) {
    extend(data.sparkSession().experimental());
    LogicalPlan columns = data.select(inputs.toArray(Column[]::new)).queryExecution().analyzed();
    LogicalPlan totals =
        new Fuselage(
            job,
            columns.output(),
            Trees.seq(List.of()),
            Trees.newAttribute("total", DataTypes.BinaryType),
            columns);
    return org.apache.spark.sql.classic.Dataset.ofRows((SparkSession) data.sparkSession(), totals)
        .collectAsList()
        .stream()
        .map(row -> row.<byte[]>getAs(0))
        .toList();
  }

  private static synchronized void extend(ExperimentalMethods session) {
    session.extraStrategies_$eq(including(session.extraStrategies(), PLANNING));
    session.extraOptimizations_$eq(including(session.extraOptimizations(), EXTRACTION));
  }

  private static <T> Seq<T> including(Seq<T> items, T item) {
    return Trees.seq(
        Stream.concat(Trees.list(items).stream(), Stream.of(item)).distinct().toList());
  }

  private static final class Planning extends SparkStrategy {
    @Override
    public Seq<SparkPlan> apply(LogicalPlan plan) {
      return Trees.seq(
          plan instanceof Fuselage operator
              ? List.of(operator.physical(this::planLater))
              : List.of());
    }
  }
}
