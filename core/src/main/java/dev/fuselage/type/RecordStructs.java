package dev.fuselage.type;

import dev.fuselage.error.DTypeException;
import dev.fuselage.internal.loader.ClassCache;
import dev.fuselage.internal.record.ValueTypes;
import java.lang.invoke.MethodType;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Finds the dtypes of Java classes, and above all the struct of a record. */
final class RecordStructs {
  private static final ClassCache<StructType> KNOWN =
      new ClassCache<>(record -> struct(record, List.of()));

  private RecordStructs() {}

  static StructType of(Class<?> record) {
    return KNOWN.get(record);
  }

  /** The dtype of a class that is one number, or null. */
  static @Nullable DType number(Class<?> type) {
    if (Enum.class.isAssignableFrom(type)) {
      return DType.INT32;
    }
    if (type == Complex.class) {
      return DType.COMPLEX128;
    }
    return switch (MethodType.methodType(type).unwrap().returnType().getName()) {
      case "boolean" -> DType.BOOL;
      case "byte" -> DType.INT8;
      case "short" -> DType.INT16;
      case "char" -> DType.UINT16;
      case "int" -> DType.INT32;
      case "long" -> DType.INT64;
      case "float" -> DType.FLOAT32;
      case "double" -> DType.FLOAT64;
      default -> null;
    };
  }

  private static StructType struct(Class<?> record, List<Class<?>> enclosing) {
    if (!record.isRecord()) {
      throw new DTypeException(record.getName() + " is not a record");
    }
    if (enclosing.contains(record)) {
      throw new DTypeException(
          "record " + record.getSimpleName() + " contains itself, so it has no fixed size");
    }
    List<Class<?>> path = new ArrayList<>(enclosing);
    path.add(record);
    StructBuilder builder = StructType.builder().name(record.getSimpleName());
    for (RecordComponent component : record.getRecordComponents()) {
      add(builder, component, path);
    }
    StructType struct = builder.build();
    return record.isAnnotationPresent(VectorLayout.class) ? asVector(struct) : struct;
  }

  @SuppressWarnings("unchecked") // isEnum() has said so
  private static void add(StructBuilder builder, RecordComponent component, List<Class<?>> path) {
    Length length = component.getAnnotation(Length.class);
    long[] shape =
        length == null ? new long[0] : IntStream.of(length.value()).asLongStream().toArray();
    Class<?> item = component.getType();
    int rank = 0;
    for (; item.isArray(); rank++) {
      item = item.getComponentType();
    }
    if (rank != shape.length) {
      throw refusal(
          component,
          "it needs a @Length with one extent for each of its " + rank + " array dimensions");
    }
    if (item.isEnum() && !component.isAnnotationPresent(StoredAs.class)) {
      builder.field(component.getName(), (Class<? extends Enum<?>>) item, shape);
    } else {
      builder.field(component.getName(), itemType(component, item, path), shape);
    }
  }

  private static DType itemType(RecordComponent component, Class<?> item, List<Class<?>> path) {
    StoredAs storedAs = component.getAnnotation(StoredAs.class);
    if (ValueTypes.dtypeOf(item) instanceof DType stored) {
      if (storedAs != null) {
        throw refusal(component, "only numbers and enums take @StoredAs");
      }
      return stored;
    }
    DType plain = number(item);
    if (plain == null && !item.isRecord()) {
      throw refusal(
          component,
          "a field is a primitive, an enum, a Complex, a String, a LocalDate, a LocalDateTime, an"
              + " Instant, a record, or an array of these");
    }
    if (storedAs == null) {
      return plain != null ? plain : struct(item, path);
    }
    DType stored = DType.named(storedAs.value());
    if (plain == null
        || stored.byteSize() > plain.byteSize()
        || (plain.isInteger() ? !stored.isInteger() : plain.kind() != stored.kind())) {
      throw refusal(component, "it cannot hold the values of " + stored);
    }
    return stored;
  }

  private static StructType asVector(StructType struct) {
    DType item = struct.fields().getFirst().dtype();
    if (!struct.fields().stream()
        .allMatch(field -> field.dtype().equals(item) && field.shape().isEmpty())) {
      throw new DTypeException(
          "the components of a vector are numbers of one type, but "
              + struct.name()
              + " is "
              + struct);
    }
    return StructType.vector(item, struct.fields().size(), struct.names());
  }

  private static DTypeException refusal(RecordComponent component, String reason) {
    return new DTypeException(
        "component "
            + component.getType().getSimpleName()
            + " "
            + component.getName()
            + " of record "
            + component.getDeclaringRecord().getSimpleName()
            + " cannot be a field: "
            + reason);
  }
}
