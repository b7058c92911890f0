package dev.fuselage.spark.internal.plan;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.InputFileBlockLength;
import org.apache.spark.sql.catalyst.expressions.InputFileBlockStart;
import org.apache.spark.sql.catalyst.expressions.InputFileName;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.plans.logical.Filter;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;

/**
 * Moves {@code input_file_name()} and its kin below the calls. They ask which file is open now, and
 * a batch may have been read on into the next one.
 */
final class InputFiles {
  private InputFiles() {}

  static LogicalPlan askedBelowCalls(LogicalPlan node) {
    if (!isOverCalls(node)) {
      return node;
    }
    List<NamedExpression> questions = new ArrayList<>();
    LogicalPlan rest = node.mapExpressions(whole -> collect(whole, questions));
    return questions.isEmpty()
        ? node
        : new Project(Trees.seq(Trees.list(node.output())), withAnswers(rest, questions));
  }

  private static boolean isOverCalls(LogicalPlan node) {
    return (node instanceof Project || node instanceof Filter)
        && (node.expressions().exists(Call::isIn) || isOverCalls(node.children().head()));
  }

  private static Expression collect(Expression whole, List<NamedExpression> questions) {
    if (whole instanceof InputFileName
        || whole instanceof InputFileBlockStart
        || whole instanceof InputFileBlockLength) {
      questions.add(Trees.named(whole));
      return questions.getLast().toAttribute();
    }
    return whole.mapChildren(part -> collect(part, questions));
  }

  /** The projection or filter, with the answers as more columns of it and of its child. */
  private static LogicalPlan withAnswers(LogicalPlan node, List<NamedExpression> questions) {
    LogicalPlan child = node.children().head();
    Stream<? extends NamedExpression> read =
        Trees.list(child.output()).stream()
            .filter(column -> node instanceof Filter || node.references().contains(column));
    LogicalPlan below =
        isOverCalls(child)
            ? withAnswers(child, questions)
            : new Project(Trees.seq(Stream.concat(read, questions.stream()).toList()), child);
    if (node instanceof Project project) {
      List<NamedExpression> columns = new ArrayList<>(Trees.list(project.projectList()));
      questions.forEach(question -> columns.add(question.toAttribute()));
      return new Project(Trees.seq(columns), below);
    }
    return node.withNewChildren(Trees.seq(List.of(below)));
  }
}
