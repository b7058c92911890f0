package dev.fuselage.internal.array;

import dev.fuselage.NdArray;
import dev.fuselage.internal.graph.Definition;
import dev.fuselage.internal.graph.View;
import dev.fuselage.internal.memory.Buffer;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.type.DType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Structs that are kept as a column for each scalar. Such an array is only a lazy map that returns
 * its arguments. A kernel that inlines it reads just the columns that it uses, and the structs are
 * laid out when someone evaluates the array or writes to it.
 */
public final class Columns {
  private Columns() {}

  /** The elements whose scalars are these new arrays. */
  public static NdArray join(DType dtype, List<NdArray> columns) {
    return dtype.isScalar()
        ? columns.getFirst()
        : Forms.map(dtype, ScalarFunction.identity(DTypes.element(dtype).types()), columns);
  }

  /** Each scalar as it is now, in a read-only array; or null if that would take computing. */
  public static @Nullable List<NdArray> inMemory(NdArray array) {
    List<View> origins = originsOf(array);
    return origins == null ? null : arraysOf(origins, array);
  }

  /** The same of any array, in memory that nobody can change. */
  public static List<NdArray> snapshot(NdArray array) {
    if (originsOf(array) instanceof List<View> origins
        && origins.stream().noneMatch(Columns::needsCopy)) {
      return arraysOf(origins, array);
    }
    List<NdArray> columns = lazy(array);
    Reads.evaluate(columns);
    return columns;
  }

  /** The same elements in an array that takes no more computing, be it laid out or not. */
  public static NdArray settled(NdArray array) {
    return !Words.isWide(array.dtype()) && originsOf(array) != null ? array : array.copy().eval();
  }

  /** A lazy copy of each scalar. */
  public static List<NdArray> lazy(NdArray array) {
    ArrayHandle handle = ArrayHandle.of(array);
    return handle.element().fields().stream()
        .map(field -> handle.view(DTypes.of(field.type()), handle.layout().shifted(field.offset())))
        .map(NdArray::copy)
        .toList();
  }

  private static @Nullable List<View> originsOf(NdArray array) {
    if (Tracing.isActive()) {
      return null; // a trace must see the array itself, which it may replace
    }
    List<View> origins = Fields.viewsOf(array).stream().map(View::origin).toList();
    return origins.stream().allMatch(origin -> origin.node().isEvaluated()) ? origins : null;
  }

  private static List<NdArray> arraysOf(List<View> views, NdArray like) {
    List<NdArray> arrays = Fields.arraysOf(views);
    return ArrayHandle.of(like).chosenDevice() instanceof DeviceHandle device
        ? arrays.stream().map(array -> array.on(device)).toList()
        : arrays;
  }

  /** Wrapped memory may change unseen, and an overwritten version has no memory of its own. */
  private static boolean needsCopy(View view) {
    return !(view.node().definition() instanceof Definition.Stored(Buffer buffer))
        || buffer.isForeign();
  }
}
