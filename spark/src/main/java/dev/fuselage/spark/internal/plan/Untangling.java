package dev.fuselage.spark.internal.plan;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateExpression;
import org.apache.spark.sql.catalyst.plans.logical.Aggregate;
import org.apache.spark.sql.catalyst.plans.logical.Filter;
import org.apache.spark.sql.catalyst.plans.logical.GlobalLimit;
import org.apache.spark.sql.catalyst.plans.logical.LocalLimit;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.catalyst.plans.logical.Sort;

/**
 * Catalyst merges operators, and counts on an expression being evaluated only when a row needs it.
 * This parts them again, so that a call may be computed for every row of its operator's child.
 */
final class Untangling {
  private Untangling() {}

  static LogicalPlan apply(LogicalPlan plan) {
    LogicalPlan node =
        InputFiles.askedBelowCalls(prunedBelowFilter(plan)).mapChildren(Untangling::apply);
    return switch (node) {
      case Filter filter when Call.isIn(filter.condition()) -> oneConditionAtATime(filter);
      case LocalLimit limit when projectsCalls(limit.child()) ->
          new LocalLimit(limit.limitExpr(), limited(limit.child(), limit.limitExpr()));
      case Aggregate aggregate
          when aggregate
              .aggregateExpressions()
              .exists(column -> callsOnGroups((Expression) column)) ->
          projectedAfter(aggregate);
      default -> node;
    };
  }

  /** Catalyst leaves a filter all its child's columns, which our operator would then have read. */
  private static LogicalPlan prunedBelowFilter(LogicalPlan plan) {
    if (!((plan instanceof Project || plan instanceof Aggregate)
        && plan.children().head() instanceof Filter filter
        && Call.isIn(filter.condition()))) {
      return plan;
    }
    List<Attribute> read =
        Trees.list(filter.child().output()).stream()
            .filter(
                column ->
                    plan.references().contains(column) || filter.references().contains(column))
            .toList();
    Filter narrow = new Filter(filter.condition(), new Project(Trees.seq(read), filter.child()));
    return plan.withNewChildren(Trees.seq(List.of(narrow)));
  }

  /** One condition may guard the call in the next. */
  private static LogicalPlan oneConditionAtATime(Filter filter) {
    LogicalPlan plan = filter.child();
    for (Expression condition :
        Conditions.conjuncts(filter.condition())
            .sorted(Comparator.comparing(Call::isIn))
            .toList()) {
      plan = new Filter(condition, plan);
    }
    return plan;
  }

  private static boolean projectsCalls(LogicalPlan plan) {
    return plan instanceof Project project
        && (project.expressions().exists(Call::isIn) || projectsCalls(project.child()));
  }

  /** Rows past a limit are not computed, and a sort below it still keeps only the first few. */
  private static LogicalPlan limited(LogicalPlan plan, Expression rows) {
    return switch (plan) {
      case Project project -> new Project(project.projectList(), limited(project.child(), rows));
      case Sort sort when sort.global() -> new GlobalLimit(rows, new LocalLimit(rows, sort));
      default -> new LocalLimit(rows, plan);
    };
  }

  private static boolean callsOnGroups(Expression expression) {
    return expression instanceof Call
        || (!(expression instanceof AggregateExpression)
            && expression.children().exists(Untangling::callsOnGroups));
  }

  /** A call on keys and totals belongs above the aggregate. */
  private static LogicalPlan projectedAfter(Aggregate aggregate) {
    List<NamedExpression> below = new ArrayList<>();
    List<NamedExpression> above = new ArrayList<>();
    for (NamedExpression column : Trees.list(aggregate.aggregateExpressions())) {
      above.add((NamedExpression) readingGroups((Expression) column, aggregate, below));
    }
    return new Project(
        Trees.seq(above),
        new Aggregate(
            aggregate.groupingExpressions(),
            Trees.seq(below.stream().distinct().toList()),
            aggregate.child(),
            aggregate.hint()));
  }

  private static Expression readingGroups(
      Expression expression, Aggregate aggregate, List<NamedExpression> below) {
    if (expression instanceof AggregateExpression
        || (!(expression instanceof Alias)
            && aggregate.groupingExpressions().exists(expression::semanticEquals))) {
      below.add(Trees.named(expression));
      return below.getLast().toAttribute();
    }
    return expression.mapChildren(part -> readingGroups(part, aggregate, below));
  }
}
