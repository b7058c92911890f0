package dev.fuselage.spark.internal.plan;

import dev.fuselage.spark.internal.batch.Mapper;
import dev.fuselage.spark.internal.batch.RowGatherer;
import dev.fuselage.spark.internal.job.Job;
import java.io.Serializable;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.expressions.Unevaluable;
import org.apache.spark.sql.catalyst.expressions.codegen.CodegenContext;
import org.apache.spark.sql.catalyst.expressions.codegen.CodegenFallback;
import org.apache.spark.sql.catalyst.expressions.codegen.ExprCode;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.sql.vectorized.ColumnarBatch;
import org.jspecify.annotations.Nullable;
import scala.collection.immutable.IndexedSeq;
import scala.collection.immutable.Seq;

/**
 * A map as an expression. It is marked {@code Unevaluable} so that the optimizer does not run it
 * row by row on the driver. Yet it can be evaluated, for where no operator can take its place: in a
 * session that lacks our rule, or in a condition on both sides of a join.
 */
public final class Call extends Expression
    implements CaseClass, Unevaluable, CodegenFallback, Serializable {
  private final Job.Mapping job;
  private final Seq<Expression> inputs;

  public Call(Job.Mapping job, Seq<Expression> inputs) {
    this.job = job;
    this.inputs = inputs;
  }

  static boolean isIn(Expression expression) {
    return expression.exists(part -> part instanceof Call);
  }

  Job.Mapping job() {
    return job;
  }

  @Override
  public Seq<Expression> children() {
    return inputs;
  }

  @Override
  public Expression withNewChildrenInternal(IndexedSeq<Expression> children) {
    return new Call(job, children.toList());
  }

  @Override
  public DataType dataType() {
    return job.type();
  }

  @Override
  public boolean nullable() {
    return true;
  }

  /** Keeps a filter on the result from being pushed down with a second copy of the call. */
  @Override
  public boolean expensive() {
    return true;
  }

  @Override
  public String prettyName() {
    return "fuselage";
  }

  @Override
  public @Nullable Object eval(InternalRow row) {
    Object[] cells = Trees.list(inputs).stream().map(input -> input.eval(row)).toArray();
    ColumnarBatch only =
        new RowGatherer(
                job.kernel(),
                List.<InternalRow>of(new GenericInternalRow(cells)).iterator(),
                IntStream.range(0, cells.length).toArray())
            .next();
    ColumnVector result = new Mapper(job).apply(only);
    return result.isNullAt(0)
        ? null
        : new ColumnarBatch(new ColumnVector[] {result}, 1).getRow(0).get(0, job.type());
  }

  @Override
  public ExprCode doGenCode(CodegenContext context, ExprCode code) {
    return CodegenFallback.super.doGenCode(context, code);
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Call that && fields().equals(that.fields());
  }

  @Override
  public int hashCode() {
    return fields().hashCode();
  }

  @Override
  public List<Object> fields() {
    return List.of(job, inputs);
  }
}
