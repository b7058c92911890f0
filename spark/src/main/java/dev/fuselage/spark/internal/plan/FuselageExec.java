package dev.fuselage.spark.internal.plan;

import dev.fuselage.spark.internal.job.Job;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.rdd.RDD;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.AttributeSet;
import org.apache.spark.sql.catalyst.expressions.BoundReference;
import org.apache.spark.sql.catalyst.expressions.ExprId;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.SortOrder;
import org.apache.spark.sql.catalyst.plans.physical.Partitioning;
import org.apache.spark.sql.catalyst.plans.physical.UnknownPartitioning;
import org.apache.spark.sql.execution.SparkPlan;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import scala.collection.immutable.IndexedSeq;
import scala.collection.immutable.Seq;

/** The physical operator. It takes and gives batches if its child has them, and otherwise rows. */
public final class FuselageExec extends SparkPlan implements CaseClass {
  private final Job job;
  private final Seq<Attribute> inputs;
  private final Seq<Attribute> kept;
  private final Attribute result;
  private final SparkPlan child;

  public FuselageExec(
      Job job, Seq<Attribute> inputs, Seq<Attribute> kept, Attribute result, SparkPlan child) {
    this.job = job;
    this.inputs = inputs;
    this.kept = kept;
    this.result = result;
    this.child = child;
  }

  @Override
  public Seq<Attribute> output() {
    return Trees.seq(Stream.concat(Trees.list(kept).stream(), Stream.of(result)).toList());
  }

  @Override
  public AttributeSet producedAttributes() {
    return result.references();
  }

  @Override
  public Seq<SparkPlan> children() {
    return Trees.seq(List.of(child));
  }

  /** The planner gives the real child only here, in place of a stand-in. */
  @Override
  public SparkPlan withNewChildrenInternal(IndexedSeq<SparkPlan> children) {
    return new FuselageExec(
        job, inputs, kept, result, FilterBatchesExec.keepingBatches(children.head()));
  }

  @Override
  public Partitioning outputPartitioning() {
    Partitioning partitioning = child.outputPartitioning();
    return partitioning instanceof Expression keys && !keys.references().subsetOf(outputSet())
        ? new UnknownPartitioning(partitioning.numPartitions())
        : partitioning;
  }

  @Override
  public Seq<SortOrder> outputOrdering() {
    return Trees.seq(
        Trees.list(child.outputOrdering()).stream()
            .takeWhile(order -> order.child().references().subsetOf(outputSet()))
            .toList());
  }

  @Override
  public boolean supportsColumnar() {
    return child.supportsColumnar();
  }

  @Override
  public RDD<ColumnarBatch> doExecuteColumnar() {
    return child.executeColumnar().toJavaRDD().mapPartitions(task()::onBatches, true).rdd();
  }

  @Override
  public RDD<InternalRow> doExecute() {
    return child.execute().toJavaRDD().mapPartitions(task()::onRows, true).rdd();
  }

  private Task task() {
    return new Task(job, bind(inputs), bind(kept));
  }

  private List<BoundReference> bind(Seq<Attribute> columns) {
    List<Attribute> given = Trees.list(child.output());
    List<ExprId> ids = given.stream().map(Attribute::exprId).toList();
    return Trees.list(columns).stream()
        .map(column -> ids.indexOf(column.exprId()))
        .map(
            index ->
                new BoundReference(index, given.get(index).dataType(), given.get(index).nullable()))
        .toList();
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof FuselageExec that && fields().equals(that.fields());
  }

  @Override
  public int hashCode() {
    return fields().hashCode();
  }

  @Override
  public List<Object> fields() {
    return List.of(job, inputs, kept, result, child);
  }
}
