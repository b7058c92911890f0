package dev.fuselage.internal.ufunc;

import dev.fuselage.NdArray;
import dev.fuselage.error.DTypeException;
import dev.fuselage.internal.array.ArrayHandle;
import dev.fuselage.internal.array.DTypes;
import dev.fuselage.internal.array.Forms;
import dev.fuselage.internal.array.Reads;
import dev.fuselage.internal.array.Wraps;
import dev.fuselage.internal.memory.Allocator;
import dev.fuselage.internal.memory.Buffer;
import dev.fuselage.internal.memory.Copies;
import dev.fuselage.internal.memory.Element;
import dev.fuselage.internal.memory.JavaArrays;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.memory.Shapes;
import dev.fuselage.internal.record.ElementCodec;
import dev.fuselage.type.Complex;
import dev.fuselage.type.DType;
import dev.fuselage.type.StructType;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Copies nested Java arrays and lists to an array, finding its shape and dtype on the way. */
final class NestedData {
  private final List<Long> extents = new ArrayList<>();

  /** In C order: literals, records, primitive arrays and n-d arrays. */
  private final List<Object> leaves = new ArrayList<>();

  private boolean reachedElements;
  private boolean holdsArrays;
  private @Nullable DType common;

  private NestedData() {}

  /** With no {@code wanted} dtype, the result has the one that the elements promote to. */
  static ArrayHandle copy(Object data, @Nullable DType wanted) {
    NestedData found = new NestedData();
    found.visit(data, 0);
    DType dtype = wanted != null ? wanted : Objects.requireNonNullElse(found.common, DType.FLOAT64);
    long[] shape = new long[found.extents.size()];
    for (int axis = 0; axis < shape.length; axis++) {
      shape[axis] = found.extents.get(axis);
    }
    Shapes.check(shape, dtype.byteSize());
    return found.holdsArrays ? found.assemble(dtype, shape) : store(found.leaves, dtype, shape);
  }

  private void visit(@Nullable Object data, int depth) {
    switch (data) {
      case null -> throw new DTypeException("an array cannot hold null");
      case Boolean truth -> leaf(new Literal(truth ? 1L : 0L), DType.BOOL, depth);
      case NdArray array -> {
        for (int axis = 0; axis < array.ndim(); axis++) {
          extent(depth + axis, array.shape(axis));
        }
        holdsArrays = true;
        leaf(array, array.dtype(), depth + array.ndim());
      }
      case Complex number -> leaf(number, DType.COMPLEX128, depth);
      case Record struct -> leaf(struct, StructType.of(struct.getClass()), depth);
      case Object[] items -> visit(Arrays.asList(items), depth);
      case Collection<?> items -> {
        extent(depth, items.size());
        for (Object item : items) {
          visit(item, depth + 1);
        }
      }
      case Object row when row.getClass().isArray() -> {
        extent(depth, Array.getLength(row));
        leaf(row, DTypes.of(JavaArrays.typeOf(row)), depth + 1);
      }
      default -> {
        Literal number = Literal.of(data);
        if (number == null) {
          throw new DTypeException("an array cannot hold a " + data.getClass().getTypeName());
        }
        leaf(number, number.dtype(), depth);
      }
    }
  }

  private void extent(int axis, long extent) {
    if (axis == Shapes.MAX_RANK) {
      throw new IllegalArgumentException(
          "the data is nested more than " + Shapes.MAX_RANK + " deep");
    }
    if (axis == extents.size()) {
      if (reachedElements) {
        throw ragged(axis, "both numbers and sequences");
      }
      extents.add(extent);
    } else if (extents.get(axis) != extent) {
      throw ragged(axis, "sequences of " + extents.get(axis) + " and of " + extent + " elements");
    }
  }

  private void leaf(Object leaf, DType dtype, int rank) {
    if (rank != extents.size()) {
      throw ragged(rank, "both numbers and sequences");
    }
    reachedElements = true;
    common = common == null ? dtype : common.promote(dtype);
    leaves.add(leaf);
  }

  private static IllegalArgumentException ragged(int axis, String found) {
    return new IllegalArgumentException(
        "the data has an inhomogeneous shape: at depth " + axis + " it has " + found);
  }

  private static ArrayHandle store(List<Object> leaves, DType dtype, long[] shape) {
    Element element = DTypes.element(dtype);
    Buffer buffer = Allocator.allocate(element, Shapes.size(shape));
    long at = 0;
    for (Object leaf : leaves) {
      if (leaf instanceof Record) {
        long[] bits =
            leaf instanceof Literal number
                ? number.fieldBits(dtype)
                : ElementCodec.bitsOf(leaf, dtype);
        element.store(bits, buffer, at);
        at += dtype.byteSize();
      } else {
        long bytes = Array.getLength(leaf) * dtype.byteSize();
        if (DTypes.of(JavaArrays.typeOf(leaf)) == dtype) {
          Copies.bytes(Buffer.ofArray(leaf), 0, buffer, at, bytes);
        } else {
          Reads.copy(Casts.copy(Wraps.array(leaf), dtype), buffer, at);
        }
        at += bytes;
      }
    }
    return ArrayHandle.owning(dtype, shape, buffer);
  }

  /** Keeps the arrays among the leaves lazy; each run of other leaves is stored as one part. */
  private ArrayHandle assemble(DType dtype, long[] shape) {
    List<Forms.Part> parts = new ArrayList<>();
    long at = 0;
    for (int start = 0, end; start < leaves.size(); start = end) {
      long count = 0;
      for (end = start; end < leaves.size() && !(leaves.get(end) instanceof NdArray); end++) {
        count += leaves.get(end) instanceof Record ? 1 : Array.getLength(leaves.get(end));
      }
      NdArray values =
          end > start
              ? store(leaves.subList(start, end), dtype, new long[] {count})
              : Casts.to((NdArray) leaves.get(end++), dtype);
      Layout place = Layout.dense(values.shape(), dtype.byteSize()).shifted(at);
      parts.add(new Forms.Part(whole -> place, values));
      at += values.size() * dtype.byteSize();
    }
    return Forms.assemble(dtype, shape, parts);
  }
}
