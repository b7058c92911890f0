package dev.fuselage.spark.internal.plan;

import java.util.Comparator;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.And;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.BasePredicate;
import org.apache.spark.sql.catalyst.expressions.EqualNullSafe;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.IsNotNull;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.codegen.CodegenFallback;
import org.apache.spark.sql.catalyst.expressions.codegen.GeneratePredicate;
import scala.collection.immutable.Seq;

/** The conditions of filters, in which one part may guard the next from an error. */
final class Conditions {
  private Conditions() {}

  static Stream<Expression> conjuncts(Expression condition) {
    return condition instanceof And and
        ? Stream.concat(conjuncts(and.left()), conjuncts(and.right()))
        : Stream.of(condition);
  }

  /** Spark's interpreted expressions take a null inside a vector's array or map for a zero. */
  static boolean canReadVectors(Expression condition) {
    return condition.deterministic()
        && !condition.exists(part -> part instanceof CodegenFallback && !part.children().isEmpty());
  }

  /**
   * Tests as Spark's own filter does: columns for null first, and then no part after one that is
   * false or null. {@code Predicate.create} would compute what the parts share before any of them.
   */
  static BasePredicate compile(Expression condition, Seq<Attribute> columns) {
    Expression guarded =
        conjuncts(condition)
            .sorted(Comparator.comparing(part -> !isNullCheck(part)))
            .<Expression>map(part -> new EqualNullSafe(part, Literal.TrueLiteral()))
            .reduce(And::new)
            .orElseThrow();
    return (BasePredicate) GeneratePredicate.generate(guarded, columns);
  }

  private static boolean isNullCheck(Expression condition) {
    return condition instanceof IsNotNull check && check.child() instanceof Attribute;
  }
}
