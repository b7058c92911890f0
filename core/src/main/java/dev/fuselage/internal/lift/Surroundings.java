package dev.fuselage.internal.lift;

import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.RandomKey;
import dev.fuselage.Vec;
import dev.fuselage.internal.array.ArrayHandle;
import dev.fuselage.internal.array.Wraps;
import dev.fuselage.internal.loader.Origins;
import dev.fuselage.internal.scalar.FunctionBuilder;
import dev.fuselage.internal.scalar.ScalarType;
import dev.fuselage.internal.scalar.Value;
import dev.fuselage.type.DType;
import java.lang.constant.DirectMethodHandleDesc;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a lambda reaches outside itself. Numbers become parameters and arrays become tables. Of any
 * other object only the kind is fixed, and the lifted function serves every call at which those
 * kinds are the same.
 */
final class Surroundings {
  private static final int MAX_SCALARS = 200;

  private final FunctionBuilder builder;
  private final Source.Reader reader;
  final Map<Source, Object> kinds = new LinkedHashMap<>();
  final Map<Source, Value> scalars = new LinkedHashMap<>();

  /** The classes of the objects that have been met. */
  final Set<Class<?>> classes = new HashSet<>();

  /** How the items of an array of objects lie. */
  private enum Rows {
    MATRIX,
    RAGGED,
    MISSING,
    NOT_PRIMITIVE
  }

  private record ArrayKind(DType dtype, int rank) {}

  Surroundings(FunctionBuilder builder, Source.Reader reader) {
    this.builder = builder;
    this.reader = reader;
  }

  /** All that lifting may depend on in a value. */
  static Object kindOf(@Nullable Object value) {
    return switch (value) {
      case null -> Symbol.Null.NULL;
      case NdArray array -> new ArrayKind(array.dtype(), array.ndim());
      case Vec<?> vec -> List.of(vec.dtype(), vec.elementType());
      case Enum<?> constant -> constant.getDeclaringClass();
      case Object[] rows -> List.of(rows.getClass(), rowsOf(rows));
      default -> value.getClass();
    };
  }

  /** Whether {@link #kindOf} would give this kind, which the usual ones answer sooner. */
  static boolean isOfKind(@Nullable Object value, Object kind) {
    if (kind instanceof ArrayKind(DType dtype, int rank)) {
      return value instanceof ArrayHandle array
          && array.ndim() == rank
          && dtype.equals(array.dtype());
    }
    return (value != null && value.getClass() == kind) || kind.equals(kindOf(value));
  }

  /** Shares a Java array or a Vec. Rows lie apart in memory, so a matrix of them is copied. */
  static NdArray asArray(Object value) {
    return switch (value) {
      case NdArray array -> array;
      case Vec<?> vec -> vec.toNdArray();
      case Object[] rows -> Nd.array(rows);
      default -> Wraps.array(value);
    };
  }

  Symbol field(@Nullable Source owner, Field field) {
    Class<?> home = field.getDeclaringClass();
    if (field.getName().equals("$assertionsDisabled")) {
      return new Symbol.Scalar(builder.constant(!home.getNestHost().desiredAssertionStatus()));
    }
    Classes.open(field, "reads");
    boolean isConstant =
        Modifier.isFinal(field.getModifiers())
            && (owner == null ? !Initialisers.isUnderWay(home) : owner.isConstant());
    Source source = new Source.InField(owner, field, isConstant);
    if (Enums.isSwitchTable(field.getName())) {
      return Enums.switchTable(builder, reader.read(source, int[].class));
    }
    return capture(source, field.getType());
  }

  Symbol capture(Source source, Class<?> declared) {
    if (declared.isPrimitive()) {
      return new Symbol.Scalar(scalar(source, declared));
    }
    Object value = reader.read(source);
    kinds.put(source, kindOf(value));
    if (value != null) {
      classes.add(value instanceof Vec<?> vec ? vec.elementType() : value.getClass());
    }
    return switch (value) {
      case null -> Symbol.Null.NULL;
      case Object box when Primitives.isBox(box.getClass()) ->
          new Symbol.Box(box.getClass(), scalar(source, box.getClass()));
      case Enum<?> constant
          when !(constant instanceof Comparator && Origins.isJdk(constant.getDeclaringClass())) ->
          new Symbol.Member(
              constant.getDeclaringClass(),
              source.isConstant()
                  ? builder.constant(ScalarType.I32, constant.ordinal())
                  : scalar(source.then(Source.Step.ORDINAL, 0), int.class));
      case NdArray _ -> memory(source, NdArray.class, Object.class);
      case Vec<?> vec -> memory(source, Vec.class, vec.elementType());
      case Object time when Times.isTime(time.getClass()) -> time(source, time.getClass());
      case RandomKey _ ->
          new Symbol.Frozen(
              RandomKey.class,
              Stream.of(0, 1)
                  .<Symbol>map(
                      word ->
                          new Symbol.Scalar(
                              scalar(source.then(Source.Step.KEY_WORD, word), long.class)))
                  .toList());
      case Object[] rows when rowsOf(rows) == Rows.MATRIX ->
          memory(source, rows.getClass(), rows.getClass().componentType().componentType());
      case Object row
          when row.getClass().isArray() && row.getClass().componentType().isPrimitive() ->
          memory(source, row.getClass(), row.getClass().componentType());
      case Record record when kinds.size() < MAX_SCALARS ->
          new Symbol.Frozen(
              record.getClass(),
              Classes.fieldsOf(record.getClass()).stream()
                  .map(field -> field(source, field))
                  .toList());
      case Object lambda when LambdaClass.of(lambda) instanceof LambdaClass known ->
          closure(source, lambda.getClass(), known);
      default -> new Symbol.Captured(value.getClass(), source);
    };
  }

  boolean hasRead(Field staticField) {
    Source source = new Source.InField(null, staticField, false);
    return scalars.containsKey(source) || kinds.containsKey(source);
  }

  /** Whether a table is a copy, to which a write would be lost. */
  boolean isCopy(Symbol.Memory memory) {
    return memory.source().origin() instanceof Source origin
        && reader.read(origin) instanceof Object[];
  }

  /** Says why an array of objects is not a table. */
  String describeRows(Symbol.Captured array) {
    String type = array.type().getTypeName();
    return switch (rowsOf(reader.read(array.source(), Object[].class))) {
      case RAGGED -> "a ragged " + type + ", whose rows differ in length";
      case MISSING -> "a " + type + " that has no rows, or a null one";
      case MATRIX, NOT_PRIMITIVE ->
          "a captured "
              + type
              + "; only primitive arrays, matrices of them, NdArrays and Vecs can be";
    };
  }

  Value scalar(Source source, Class<?> type) {
    ScalarType stored = Primitives.typeOf(type);
    if (source.isConstant()) {
      return Primitives.convert(
          builder.fromBits(stored, Primitives.bitsOf(reader.read(source, Object.class))), type);
    }
    if (scalars.size() == MAX_SCALARS) {
      throw new Unliftable("captures more than " + MAX_SCALARS + " numbers");
    }
    return Primitives.convert(
        scalars.computeIfAbsent(source, _ -> builder.parameter(stored)), type);
  }

  private Symbol time(Source source, Class<?> type) {
    Value whole = scalar(source.then(Source.Step.TIME_SCALAR, 0), long.class);
    return Times.of(
        type,
        type == LocalDate.class
            ? List.of(whole)
            : List.of(whole, scalar(source.then(Source.Step.TIME_SCALAR, 1), int.class)));
  }

  private Symbol memory(Source source, Class<?> type, Class<?> elementType) {
    Source arraySource = source.then(Source.Step.AS_ARRAY, 0);
    NdArray array = reader.read(arraySource, NdArray.class);
    List<Value> shape = new ArrayList<>();
    List<Value> strides = new ArrayList<>();
    for (int axis = 0; axis < array.ndim(); axis++) {
      shape.add(scalar(arraySource.then(Source.Step.EXTENT, axis), long.class));
      strides.add(
          type.isArray() && axis == array.ndim() - 1
              ? builder.constant(ScalarType.I64, array.dtype().byteSize())
              : scalar(arraySource.then(Source.Step.STRIDE, axis), long.class));
    }
    return new Symbol.Memory(
        type,
        arraySource,
        array.dtype(),
        elementType,
        builder.constant(ScalarType.I64, 0),
        shape,
        strides);
  }

  private Symbol closure(Source source, Class<?> type, LambdaClass lambda) {
    Class<?> home = lambda.home();
    DirectMethodHandleDesc target = lambda.target();
    List<Symbol> captured = new ArrayList<>();
    for (int i = 0; i < lambda.captureCount(); i++) {
      Source argument = new Source.Closure(source, lambda).then(Source.Step.ELEMENT, i);
      captured.add(
          capture(argument, Classes.resolve(target.invocationType().parameterType(i), home)));
    }
    return new Symbol.Closure(type, lambda.methodName(), target, home, captured);
  }

  private static Rows rowsOf(Object[] rows) {
    Class<?> row = rows.getClass().componentType();
    if (!row.isArray() || !row.componentType().isPrimitive()) {
      return Rows.NOT_PRIMITIVE;
    }
    for (Object each : rows) {
      if (each == null) {
        return Rows.MISSING;
      }
      if (Array.getLength(each) != Array.getLength(rows[0])) {
        return Rows.RAGGED;
      }
    }
    return rows.length == 0 ? Rows.MISSING : Rows.MATRIX;
  }
}
