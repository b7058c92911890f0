package dev.fuselage.spark.internal.plan;

import dev.fuselage.spark.internal.batch.SelectedVector;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.TaskContext;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.BasePredicate;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.SortOrder;
import org.apache.spark.sql.catalyst.plans.physical.Partitioning;
import org.apache.spark.sql.execution.FilterExec;
import org.apache.spark.sql.execution.ProjectExec;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import scala.collection.immutable.IndexedSeq;
import scala.collection.immutable.Seq;

/** A filter that keeps batches whole, where Spark's own would turn them into rows. */
public final class FilterBatchesExec extends SparkPlan implements CaseClass {
  private final Expression condition;
  private final SparkPlan child;

  public FilterBatchesExec(Expression condition, SparkPlan child) {
    this.condition = condition;
    this.child = child;
  }

  /**
   * A plan with the same rows and at least the same columns, that gives batches if only filters and
   * choices of columns stood in the way. Any scan of a partitioned table has such a choice above
   * it.
   */
  static SparkPlan keepingBatches(SparkPlan plan) {
    if (plan instanceof ProjectExec project
        && project.projectList().forall(column -> column instanceof Attribute)) {
      SparkPlan source = keepingBatches(project.child());
      return source.supportsColumnar() ? source : plan;
    }
    if (plan instanceof FilterExec filter && Conditions.canReadVectors(filter.condition())) {
      SparkPlan source = keepingBatches(filter.child());
      if (source.supportsColumnar()) {
        SparkPlan batches = new FilterBatchesExec(filter.condition(), source);
        // Adaptive execution finds by a tag what it must keep above a finished stage.
        batches.copyTagsFrom(filter);
        return batches;
      }
    }
    return plan;
  }

  @Override
  public Seq<Attribute> output() {
    return child.output();
  }

  @Override
  public Seq<SparkPlan> children() {
    return Trees.seq(List.of(child));
  }

  @Override
  public SparkPlan withNewChildrenInternal(IndexedSeq<SparkPlan> children) {
    return new FilterBatchesExec(condition, children.head());
  }

  @Override
  public Partitioning outputPartitioning() {
    return child.outputPartitioning();
  }

  @Override
  public Seq<SortOrder> outputOrdering() {
    return child.outputOrdering();
  }

  @Override
  public boolean supportsColumnar() {
    return child.supportsColumnar();
  }

  @Override
  public RDD<InternalRow> doExecute() {
    return new FilterExec(condition, child).execute();
  }

  @Override
  public RDD<ColumnarBatch> doExecuteColumnar() {
    Expression test = condition;
    Seq<Attribute> columns = child.output();
    return child
        .executeColumnar()
        .toJavaRDD()
        .mapPartitions(batches -> filter(test, columns, batches), true)
        .rdd();
  }

  private static Iterator<ColumnarBatch> filter(
      Expression condition, Seq<Attribute> columns, Iterator<ColumnarBatch> batches) {
    BasePredicate predicate = Conditions.compile(condition, columns);
    predicate.initialize(TaskContext.getPartitionId());
    return Trees.map(batches, batch -> select(predicate, batch));
  }

  private static ColumnarBatch select(BasePredicate predicate, ColumnarBatch batch) {
    int[] passed = new int[batch.numRows()];
    int count = 0;
    for (int row = 0; row < passed.length; row++) {
      passed[count] = row;
      count += predicate.eval(batch.getRow(row)) ? 1 : 0;
    }
    if (count == passed.length) {
      return batch;
    }
    int[] rows = Arrays.copyOf(passed, count);
    ColumnVector[] columns = new ColumnVector[batch.numCols()];
    Arrays.setAll(columns, i -> new SelectedVector(batch.column(i), rows));
    return new ColumnarBatch(columns, count);
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof FilterBatchesExec that && fields().equals(that.fields());
  }

  @Override
  public int hashCode() {
    return fields().hashCode();
  }

  @Override
  public List<Object> fields() {
    return List.of(condition, child);
  }
}
