package dev.fuselage.spark.internal.plan;

import dev.fuselage.spark.internal.job.Job;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.AttributeSet;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.execution.SparkPlan;
import scala.collection.immutable.IndexedSeq;
import scala.collection.immutable.Seq;

/** A job as a logical operator, which gives the kept columns of its child and then its result. */
public final class Fuselage extends LogicalPlan implements CaseClass, Serializable {
  private final Job job;
  private final Seq<Attribute> inputs;
  private final Seq<Attribute> kept;
  private final Attribute result;
  private final LogicalPlan child;

  public Fuselage(
      Job job, Seq<Attribute> inputs, Seq<Attribute> kept, Attribute result, LogicalPlan child) {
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
  public Seq<LogicalPlan> children() {
    return Trees.seq(List.of(child));
  }

  @Override
  public LogicalPlan withNewChildrenInternal(IndexedSeq<LogicalPlan> children) {
    return new Fuselage(job, inputs, kept, result, children.head());
  }

  /** The operator, over a projection of only the columns that it needs. */
  static Fuselage over(
      LogicalPlan child,
      Job job,
      List<Expression> arguments,
      Predicate<Attribute> wanted,
      Attribute result) {
    List<Attribute> kept = Trees.list(child.output()).stream().filter(wanted).distinct().toList();
    List<NamedExpression> named = arguments.stream().map(Trees::named).toList();
    List<NamedExpression> columns =
        Stream.concat(kept.stream(), named.stream()).distinct().toList();
    return new Fuselage(
        job,
        Trees.seq(named.stream().map(NamedExpression::toAttribute).toList()),
        Trees.seq(kept),
        result,
        new Project(Trees.seq(columns), child));
  }

  /**
   * A reduction that reads renamed columns at their source, since renaming turns batches into rows.
   */
  Fuselage withoutRenaming() {
    if (!(job instanceof Job.Reduction
        && child instanceof Project project
        && project.projectList().exists(column -> column instanceof Alias))) {
      return this;
    }
    List<Expression> sources = new ArrayList<>();
    for (Attribute input : Trees.list(inputs)) {
      NamedExpression column =
          project.projectList().find(given -> given.exprId().equals(input.exprId())).get();
      sources.add(column instanceof Alias alias ? alias.child() : (Expression) column);
    }
    return sources.stream().allMatch(Attribute.class::isInstance)
        ? over(project.child(), job, sources, _ -> false, result)
        : this;
  }

  SparkPlan physical(Function<LogicalPlan, SparkPlan> planner) {
    return new FuselageExec(job, inputs, kept, result, planner.apply(child));
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Fuselage that && fields().equals(that.fields());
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
