package dev.fuselage.spark.internal.job;

import dev.fuselage.Ufunc;
import dev.fuselage.spark.BatchFunction;
import java.io.Serializable;
import java.util.List;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructType;

/** What becomes of a function's results. Query plans show a job by its {@code toString}. */
public sealed interface Job extends Serializable {
  Kernel kernel();

  /**
   * A function, and the batches that it takes.
   *
   * @param ansi whether the session was in ANSI mode when the job was made, as for an expression
   */
  record Kernel(List<ColumnType> inputs, int mostRows, BatchFunction function, boolean ansi)
      implements Serializable {
    public StructType schema() {
      StructType schema = new StructType();
      for (ColumnType input : inputs) {
        schema = schema.add("input" + schema.size(), input.sparkType(true));
      }
      return schema;
    }
  }

  /** The results are one more column. */
  record Mapping(Kernel kernel, String name, DataType type) implements Job {
    public Mapping {
      ColumnType.of(name, type);
    }

    @Override
    public String toString() {
      return "map";
    }
  }

  /** The results of each partition become one row, which holds their packed total. */
  record Reduction(Kernel kernel, Ufunc operator) implements Job {
    public Reduction {
      if (operator.arity() != 2) {
        throw new IllegalArgumentException(
            "a reduction needs an operator of 2 arguments, unlike " + operator.name());
      }
    }

    @Override
    public String toString() {
      return "reduce";
    }
  }
}
