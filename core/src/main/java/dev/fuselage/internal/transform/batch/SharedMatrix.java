package dev.fuselage.internal.transform.batch;

import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.internal.array.ArrayHandle;
import dev.fuselage.internal.array.DTypes;
import dev.fuselage.internal.array.Fields;
import dev.fuselage.internal.array.Forms;
import dev.fuselage.internal.graph.Factorisation;
import dev.fuselage.internal.graph.View;
import dev.fuselage.internal.memory.Element;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.memory.Shapes;
import dev.fuselage.internal.scalar.ScalarType;
import dev.fuselage.type.DType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Solves for all examples' right-hand sides as columns of one, so a matrix is factorised once. */
final class SharedMatrix {
  /** A matrix is worked on in one Java array. */
  private static final long MOST_ENTRIES = 1 << 29;

  /** The right-hand sides are the second operand of every system. */
  private static final int RIGHT_SIDES = 1;

  private SharedMatrix() {}

  /** The results, or null unless this is a system of which only the right-hand sides vary. */
  static @Nullable List<Examples.Part> solve(
      Batch batch, Factorisation work, List<View> reads, List<Calls.Result> results) {
    int byColumn = resultsByColumn(work.kind());
    if (byColumn == 0 || (double) batch.count() * (double) largest(reads, results) > MOST_ENTRIES) {
      return null;
    }
    List<NdArray> operands = new ArrayList<>();
    for (int next = 0; next < reads.size(); ) {
      int fieldCount = Shapes.has(work.complexOperands(), operands.size()) ? 2 : 1;
      List<View> fields = reads.subList(next, next + fieldCount);
      next += fieldCount;
      if (operands.size() == RIGHT_SIDES) {
        operands.add(sideBySide(joined(batch.views(fields))));
      } else if (batch.anyVaries(fields)) {
        return null;
      } else {
        operands.add(joined(fields));
      }
    }
    List<Forms.Result> forms = new ArrayList<>();
    for (Calls.Result result : results) {
      long[] shape = result.place().shape().clone();
      if (forms.size() < byColumn) {
        shape[axisOfSides(forms.size(), shape)] *= batch.count();
      }
      Element element = result.element();
      forms.add(new Forms.Result(dtypeOf(element.field(0).type(), element.fieldCount()), shape));
    }
    List<Examples.Part> parts = new ArrayList<>();
    for (NdArray all : Forms.call(forms, work, operands)) {
      Layout place = results.get(parts.size()).place();
      NdArray examples =
          parts.size() < byColumn
              ? apart(all, place.shape(), axisOfSides(parts.size(), place.shape()), batch.count())
              : all.broadcastTo(FirstAxis.added(place.shape(), batch.count()));
      parts.add(Examples.Part.of(place.offset(), examples));
    }
    return parts;
  }

  /** How many of the first results have a part for each right-hand side. */
  private static int resultsByColumn(Factorisation.Kind kind) {
    return switch (kind) {
      case SOLVE, LU_SOLVE, LOWER_SOLVE, UPPER_SOLVE -> 1;
      case LEAST_SQUARES -> 2;
      default -> 0;
    };
  }

  private static long largest(List<View> reads, List<Calls.Result> results) {
    return Math.max(
        reads.stream().mapToLong(view -> view.layout().size()).max().orElse(0),
        results.getFirst().place().size());
  }

  private static NdArray joined(List<View> fields) {
    return Fields.join(dtypeOf(fields.getFirst().type(), fields.size()), Fields.arraysOf(fields));
  }

  /** From (examples, batch..., rows, columns) to (batch..., rows, examples * columns). */
  private static NdArray sideBySide(NdArray examples) {
    long[] shape = Arrays.copyOfRange(examples.shape(), 1, examples.ndim());
    shape[shape.length - 1] *= examples.shape(0);
    return Nd.moveaxis(examples, 0, -2).reshape(shape);
  }

  /** The solution has a column for each right-hand side, and the residuals a row. */
  private static int axisOfSides(int result, long[] shape) {
    return shape.length - 1 - result;
  }

  private static DType dtypeOf(ScalarType field, int fieldCount) {
    return fieldCount == 1 ? DTypes.of(field) : DTypes.of(field).promote(DType.COMPLEX64);
  }

  /** Splits an axis into the examples, which go first, and one example's extent. */
  private static NdArray apart(NdArray all, long[] shapeOfOne, int axis, long count) {
    Layout layout = ArrayHandle.of(all).layout();
    Layout first = layout.slice(axis, 0, shapeOfOne[axis], 1);
    return ArrayHandle.of(all)
        .view(FirstAxis.added(first, count, shapeOfOne[axis] * layout.stride(axis)));
  }
}
