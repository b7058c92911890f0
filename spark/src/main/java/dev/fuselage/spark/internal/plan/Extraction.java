package dev.fuselage.spark.internal.plan;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.AttributeSet;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.plans.logical.Aggregate;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.catalyst.plans.logical.Subquery;
import org.apache.spark.sql.catalyst.rules.Rule;

/** The optimizer rule that takes each {@link Call} out of its operator, into one of ours below. */
final class Extraction extends Rule<LogicalPlan> {
  @Override
  public LogicalPlan apply(LogicalPlan plan) {
    // A correlated subquery comes again, once it has become a join.
    return plan instanceof Subquery subquery && subquery.correlated()
        ? plan
        : extractAll(Untangling.apply(plan));
  }

  private static LogicalPlan extractAll(LogicalPlan plan) {
    LogicalPlan node = plan.mapChildren(Extraction::extractAll);
    if (node instanceof Fuselage operator) {
      return operator.withoutRenaming();
    }
    LogicalPlan rest = extract(node);
    return rest == node || rest.output().equals(node.output())
        ? rest
        : new Project(Trees.seq(Trees.list(node.output())), rest);
  }

  /** Extracts the innermost calls first, as the others read their results. */
  private static LogicalPlan extract(LogicalPlan node) {
    List<LogicalPlan> children = new ArrayList<>(Trees.list(node.children()));
    for (Call call :
        Trees.list(node.expressions()).stream().flatMap(Extraction::innermostCalls).toList()) {
      for (int i = 0; i < children.size(); i++) {
        LogicalPlan child = children.get(i);
        if (call.references().subsetOf(child.outputSet())) {
          Attribute result = resultOf(call, node);
          LogicalPlan rest = node.mapExpressions(whole -> replace(whole, call, result));
          AttributeSet wanted =
              node instanceof Project || node instanceof Aggregate
                  ? rest.references()
                  : child.outputSet();
          children.set(
              i,
              Fuselage.over(
                  child, call.job(), Trees.list(call.children()), wanted::contains, result));
          return extract(rest.withNewChildren(Trees.seq(children)));
        }
      }
    }
    return node;
  }

  private static Stream<Call> innermostCalls(Expression expression) {
    if (expression instanceof Call call && !call.children().exists(Call::isIn)) {
      return Stream.of(call);
    }
    return Trees.list(expression.children()).stream().flatMap(Extraction::innermostCalls);
  }

  /** A projection's own column if it is the call, so that no renaming parts two maps in a row. */
  private static Attribute resultOf(Call call, LogicalPlan node) {
    if (node instanceof Project project) {
      for (Object column : Trees.list(project.projectList())) {
        if (column instanceof Alias alias && alias.child().semanticEquals(call)) {
          return alias.toAttribute();
        }
      }
    }
    return Trees.newAttribute(call.job().name(), call.dataType());
  }

  private static Expression replace(Expression whole, Call call, Attribute result) {
    boolean replaced =
        whole instanceof Alias alias
            ? alias.exprId().equals(result.exprId())
            : whole instanceof Call && whole.semanticEquals(call);
    return replaced ? result : whole.mapChildren(part -> replace(part, call, result));
  }
}
