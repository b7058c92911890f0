package dev.fuselage.spark;

import dev.fuselage.spark.internal.job.ColumnType;
import java.util.List;
import org.apache.spark.sql.AnalysisException;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.catalyst.util.AttributeNameParser$;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.DataType;

/**
 * A name that Spark has resolved.
 *
 * @param variable its last part, as the user spelt it
 */
record InputColumn(Column column, String variable, ColumnType type) {
  /** Where Spark's rules find nothing, a column that is called exactly this will do. */
  static InputColumn of(Dataset<Row> data, String name) {
    String quoted = '`' + name.replace("`", "``") + '`';
    // A star would stand for many columns.
    return resolve(data, name, name.equals("*") || name.endsWith(".*") ? quoted : name, quoted);
  }

  private static InputColumn resolve(
      Dataset<Row> data, String name, String reference, String quoted) {
    try {
      Column column = functions.col(reference);
      return new InputColumn(
          column,
          AttributeNameParser$.MODULE$.parseAttributeName(reference).last(),
          ColumnType.of(name, typeOf(data, column)));
    } catch (AnalysisException failure) {
      boolean ambiguous = String.valueOf(failure.getCondition()).startsWith("AMBIGUOUS");
      if (!ambiguous && !reference.equals(quoted) && List.of(data.columns()).contains(name)) {
        return resolve(data, name, quoted, quoted);
      }
      throw new IllegalArgumentException(failure.getSimpleMessage(), failure);
    }
  }

  /** Scala does not declare what it throws. */
  private static DataType typeOf(Dataset<Row> data, Column column) throws AnalysisException {
    return data.select(column).schema().apply(0).dataType();
  }
}
