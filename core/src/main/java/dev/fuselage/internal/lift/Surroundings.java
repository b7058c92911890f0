package dev.fuselage.internal.lift;

import static java.util.Objects.requireNonNull;

import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.RandomKey;
import dev.fuselage.Vec;
import dev.fuselage.internal.array.DTypes;
import dev.fuselage.internal.array.Wraps;
import dev.fuselage.internal.scalar.FunctionBuilder;
import dev.fuselage.internal.scalar.ScalarType;
import dev.fuselage.internal.scalar.Value;
import java.lang.constant.ClassDesc;
import java.lang.constant.DirectMethodHandleDesc;
import java.lang.constant.MethodHandleDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.invoke.SerializedLambda;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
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

  /** The number of each array's first table. */
  final Map<Source, Integer> tables = new LinkedHashMap<>();

  private int tableCount;

  Surroundings(FunctionBuilder builder, Source.Reader reader) {
    this.builder = builder;
    this.reader = reader;
  }

  /** All that lifting may depend on in a value. */
  static Object kindOf(@Nullable Object value) {
    return switch (value) {
      case null -> Symbol.Null.NULL;
      case NdArray array -> List.of(array.dtype(), array.ndim());
      case Vec<?> vec -> List.of(vec.dtype(), vec.elementType());
      case Enum<?> constant -> constant.getDeclaringClass();
      case Object[] rows -> List.of(rows.getClass(), isMatrix(rows));
      default -> value.getClass();
    };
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
      return new Symbol.Scalar(builder.constant(!home.desiredAssertionStatus()));
    }
    if (!field.trySetAccessible()) {
      throw new Unliftable(
          "reads "
              + home.getName()
              + "."
              + field.getName()
              + (Classes.isJdk(home)
                  ? ""
                  : ", which needs `opens "
                      + home.getPackageName()
                      + " to dev.fuselage;` in "
                      + home.getModule()));
    }
    Source source = new Source.InField(owner, field);
    if (field.getName().startsWith("$SWITCH_TABLE$") || field.getName().startsWith("$SwitchMap$")) {
      return new Symbol.Frozen(
          int[].class,
          Arrays.stream(reader.read(source, int[].class))
              .<Symbol>mapToObj(
                  number -> new Symbol.Scalar(builder.constant(ScalarType.I32, number)))
              .toList());
    }
    return capture(source, field.getType());
  }

  Symbol capture(Source source, Class<?> declared) {
    if (declared.isPrimitive()) {
      return new Symbol.Scalar(scalar(source, declared));
    }
    Object value = reader.read(source);
    kinds.put(source, kindOf(value));
    return switch (value) {
      case null -> Symbol.Null.NULL;
      case Object box when Primitives.isBox(box.getClass()) ->
          new Symbol.Box(box.getClass(), scalar(source, box.getClass()));
      case Enum<?> constant
          when !(constant instanceof Comparator && Classes.isJdk(constant.getDeclaringClass())) ->
          new Symbol.Member(
              constant.getDeclaringClass(),
              source.isConstant()
                  ? builder.constant(ScalarType.I32, constant.ordinal())
                  : scalar(source.then(Source.Step.ORDINAL, 0), int.class));
      case NdArray _ -> memory(source, NdArray.class, Object.class);
      case Vec<?> vec -> memory(source, Vec.class, vec.elementType());
      case RandomKey _ ->
          new Symbol.Frozen(
              RandomKey.class,
              Stream.of(0, 1)
                  .<Symbol>map(
                      word ->
                          new Symbol.Scalar(
                              scalar(source.then(Source.Step.KEY_WORD, word), long.class)))
                  .toList());
      case Object[] rows when isMatrix(rows) ->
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
      case Object lambda
          when reader.read(source.then(Source.Step.SERIALIZED, 0))
              instanceof SerializedLambda described ->
          closure(source, lambda.getClass(), described);
      default -> new Symbol.Captured(value.getClass(), source);
    };
  }

  /**
   * The number of the array's first table. An array that is only measured needs none, and is not
   * evaluated.
   */
  int tableOf(Symbol.Memory memory) {
    if (tables.putIfAbsent(memory.source(), tableCount) == null) {
      tableCount += DTypes.element(memory.dtype()).fields().size();
    }
    return requireNonNull(tables.get(memory.source()));
  }

  /** Whether a table is a copy, to which a write would be lost. */
  boolean isCopy(Symbol.Memory memory) {
    return memory.source() instanceof Source.Derived derived
        && reader.read(derived.origin()) instanceof Object[];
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

  private Symbol closure(Source source, Class<?> type, SerializedLambda lambda) {
    Class<?> home = Classes.resolve(ClassDesc.ofInternalName(lambda.getCapturingClass()), type);
    ClassDesc owner = ClassDesc.ofInternalName(lambda.getImplClass());
    DirectMethodHandleDesc.Kind kind =
        DirectMethodHandleDesc.Kind.valueOf(
            lambda.getImplMethodKind(), Classes.resolve(owner, home).isInterface());
    MethodTypeDesc signature = MethodTypeDesc.ofDescriptor(lambda.getImplMethodSignature());
    DirectMethodHandleDesc target =
        MethodHandleDesc.ofMethod(kind, owner, lambda.getImplMethodName(), signature);
    List<Symbol> captured = new ArrayList<>();
    for (int i = 0; i < lambda.getCapturedArgCount(); i++) {
      Source argument = source.then(Source.Step.SERIALIZED, 0).then(Source.Step.CAPTURED, i);
      captured.add(
          capture(argument, Classes.resolve(target.invocationType().parameterType(i), home)));
    }
    return new Symbol.Closure(
        type, lambda.getFunctionalInterfaceMethodName(), target, home, captured);
  }

  private static boolean isMatrix(Object[] rows) {
    Class<?> row = rows.getClass().componentType();
    return row.isArray()
        && row.componentType().isPrimitive()
        && rows.length > 0
        && Arrays.stream(rows)
            .allMatch(each -> each != null && Array.getLength(each) == Array.getLength(rows[0]));
  }
}
