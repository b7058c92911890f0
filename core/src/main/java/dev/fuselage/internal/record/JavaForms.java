package dev.fuselage.internal.record;

import dev.fuselage.error.DTypeException;
import dev.fuselage.internal.array.DTypes;
import dev.fuselage.type.Complex;
import dev.fuselage.type.DType;
import dev.fuselage.type.StructType;
import java.lang.invoke.MethodType;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.List;

/** Matches a Java class to a dtype. */
final class JavaForms {
  private JavaForms() {}

  /** The form of {@code type} as {@code dtype}; {@code place} says in a message where they meet. */
  static JavaForm of(Class<?> type, DType dtype, String place) {
    if (dtype instanceof StructType struct && type.isRecord()) {
      return ofRecord(type, struct);
    }
    if (ValueTypes.formOf(type, dtype) instanceof JavaForm form) {
      return form;
    }
    if (dtype.isComplex() && type == Complex.class) {
      return new JavaForm.OfComplex(DTypes.scalar(dtype.realType()));
    }
    if (dtype.isInteger() && type.isEnum()) {
      return new JavaForm.OfEnum(type, List.of(type.getEnumConstants()), DTypes.scalar(dtype));
    }
    if (MethodType.methodType(type).unwrap().returnType().isPrimitive()
        && holds(DType.of(type), dtype)) {
      return new JavaForm.OfNumber(DTypes.scalar(DType.of(type)), DTypes.scalar(dtype));
    }
    throw new DTypeException(
        place + " is " + dtype + ", which " + type.getSimpleName() + " cannot hold");
  }

  private static boolean holds(DType java, DType stored) {
    return (java.isInteger() ? stored.isInteger() : java.kind() == stored.kind())
        && stored.byteSize() <= java.byteSize();
  }

  private static JavaForm ofRecord(Class<?> type, StructType struct) {
    List<RecordComponent> components = List.of(type.getRecordComponents());
    List<String> names = components.stream().map(RecordComponent::getName).toList();
    if (struct.isVector()
        ? names.size() != struct.fields().size()
        : !names.equals(struct.names())) {
      throw new DTypeException(
          "record "
              + type.getSimpleName()
              + " has the components "
              + names
              + ", but the array has the fields "
              + struct.names());
    }
    List<JavaForm> forms = new ArrayList<>();
    for (RecordComponent component : components) {
      StructType.Field field = struct.fields().get(forms.size());
      forms.add(
          ofField(
              component.getType(), field.dtype(), field.shape(), "field '" + field.name() + "'"));
    }
    try {
      List<Field> fields = new ArrayList<>();
      for (String name : names) {
        fields.add(opened(type.getDeclaredField(name)));
      }
      Class<?>[] parameters =
          components.stream().map(RecordComponent::getType).toArray(Class<?>[]::new);
      return new JavaForm.OfRecord(opened(type.getDeclaredConstructor(parameters)), fields, forms);
    } catch (NoSuchFieldException | NoSuchMethodException impossible) {
      throw new IllegalStateException(
          "a record has its fields and a canonical constructor", impossible);
    }
  }

  private static JavaForm ofField(Class<?> type, DType dtype, List<Long> shape, String place) {
    if (shape.isEmpty()) {
      return of(type, dtype, place);
    }
    if (!type.isArray()) {
      throw new DTypeException(
          place
              + " is an array of shape "
              + shape
              + ", which "
              + type.getSimpleName()
              + " cannot hold");
    }
    JavaForm item = ofField(type.getComponentType(), dtype, shape.subList(1, shape.size()), place);
    return new JavaForm.OfArray(
        type.getComponentType(), Math.toIntExact(shape.getFirst()), item, place);
  }

  private static <M extends AccessibleObject & Member> M opened(M member) {
    Class<?> owner = member.getDeclaringClass();
    if (!member.trySetAccessible()) {
      throw new IllegalArgumentException(
          "record "
              + owner.getName()
              + " is out of reach: add `opens "
              + owner.getPackageName()
              + " to dev.fuselage;` to "
              + owner.getModule());
    }
    return member;
  }
}
