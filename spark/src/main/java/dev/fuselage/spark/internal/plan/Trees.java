package dev.fuselage.spark.internal.plan;

import java.util.Iterator;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.AttributeReference;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.Metadata;
import scala.Function1;
import scala.Option;
import scala.collection.immutable.Seq;
import scala.jdk.javaapi.CollectionConverters;

/** Catalyst's constructors and Scala's sequences, for Java. */
final class Trees {
  private Trees() {}

  static <T> Seq<T> seq(List<? extends T> items) {
    return CollectionConverters.asScala(List.<T>copyOf(items)).toList();
  }

  static <T> List<T> list(Seq<T> items) {
    return List.copyOf(CollectionConverters.asJava(items));
  }

  /** Unlike a stream's iterator, it never takes an item before that is asked for. */
  static <T> Iterator<T> map(Iterator<T> items, Function1<T, T> step) {
    return CollectionConverters.asJava(CollectionConverters.asScala(items).map(step));
  }

  static Attribute newAttribute(String name, DataType type) {
    return new AttributeReference(
        name, type, true, Metadata.empty(), NamedExpression.newExprId(), seq(List.of()));
  }

  /** An attribute itself, or else a new alias. */
  static NamedExpression named(Expression value) {
    return value instanceof Attribute attribute
        ? attribute
        : new Alias(
            value,
            "input",
            NamedExpression.newExprId(),
            seq(List.of()),
            Option.empty(),
            seq(List.of()));
  }
}
