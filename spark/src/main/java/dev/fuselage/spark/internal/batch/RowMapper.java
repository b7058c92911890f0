package dev.fuselage.spark.internal.batch;

import dev.fuselage.spark.internal.job.Job;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Iterator;
import java.util.Queue;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.vectorized.ColumnVector;
import org.apache.spark.sql.vectorized.ColumnarBatch;

/** Maps rows a batch at a time, and holds each until its result is known. */
public final class RowMapper<T> implements Iterator<T> {
  private final Mapper mapper;
  private final RowGatherer gatherer;
  private final BiFunction<T, InternalRow, T> join;
  private final Queue<T> held = new ArrayDeque<>();
  private Iterator<InternalRow> results = Collections.emptyIterator();

  /**
   * Maps {@code rows}, which may all be one object.
   *
   * @param fields where the inputs are in an unwrapped row
   * @param keep copies what is to be held of a row
   * @param join puts that together with a row whose only field is the result
   */
  public RowMapper(
      Job.Mapping job,
      Iterator<T> rows,
      Function<T, InternalRow> unwrap,
      int[] fields,
      UnaryOperator<T> keep,
      BiFunction<T, InternalRow, T> join) {
    this.mapper = new Mapper(job);
    this.join = join;
    this.gatherer =
        new RowGatherer(
            job.kernel(),
            new Iterator<>() {
              @Override
              public boolean hasNext() {
                return rows.hasNext();
              }

              @Override
              public InternalRow next() {
                T row = rows.next();
                held.add(keep.apply(row));
                return unwrap.apply(row);
              }
            },
            fields);
  }

  @Override
  public boolean hasNext() {
    return !held.isEmpty() || gatherer.hasNext();
  }

  @Override
  public T next() {
    if (held.isEmpty()) {
      ColumnarBatch inputs = gatherer.next();
      results =
          new ColumnarBatch(new ColumnVector[] {mapper.apply(inputs)}, inputs.numRows())
              .rowIterator();
    }
    return join.apply(held.remove(), results.next());
  }
}
