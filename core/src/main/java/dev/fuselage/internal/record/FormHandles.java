package dev.fuselage.internal.record;

import static java.lang.invoke.MethodHandles.dropArguments;
import static java.lang.invoke.MethodHandles.filterArguments;
import static java.lang.invoke.MethodHandles.filterReturnValue;
import static java.lang.invoke.MethodHandles.foldArguments;
import static java.lang.invoke.MethodHandles.guardWithTest;
import static java.lang.invoke.MethodHandles.insertArguments;
import static java.lang.invoke.MethodType.methodType;

import dev.fuselage.internal.array.DTypes;
import dev.fuselage.internal.plan.Lists;
import dev.fuselage.internal.scalar.ScalarType;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Field;
import java.nio.LongBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A {@link JavaForm} as {@linkplain Handles sources and sinks}, which use no reflection. */
public final class FormHandles {
  private static final MethodHandles.Lookup LOOKUP = MethodHandles.lookup();

  private final List<ScalarType> types;
  private final ScalarPlaces places;

  private FormHandles(ElementCodec<?> codec, ScalarPlaces places) {
    this.types = DTypes.element(codec.dtype()).types();
    this.places = places;
  }

  /** The source of an element, which is not wide. */
  public static MethodHandle source(ElementCodec<?> codec, ScalarPlaces places) {
    try {
      return new FormHandles(codec, places).source(codec.form(), codec.javaClass(), 0);
    } catch (ReflectiveOperationException impossible) {
      throw new IllegalStateException("a record's members were opened", impossible);
    }
  }

  /** The sink of such an element, which refuses null with this message. */
  public static MethodHandle sink(ElementCodec<?> codec, ScalarPlaces places, String ifNull) {
    try {
      return requiring(
          ifNull, new FormHandles(codec, places).sink(codec.form(), codec.javaClass(), 0));
    } catch (ReflectiveOperationException impossible) {
      throw new IllegalStateException("a record's members were opened", impossible);
    }
  }

  private MethodHandle source(JavaForm form, Class<?> type, int at)
      throws ReflectiveOperationException {
    MethodHandle value =
        switch (form) {
          case JavaForm.OfNumber(ScalarType java, ScalarType stored) when java == stored ->
              filterReturnValue(
                  filterReturnValue(bits(at), ScalarPlaces.fromBits(stored)),
                  ScalarPlaces.cast(ScalarPlaces.carrierOf(stored), unboxed(type)));
          case JavaForm.OfOne _ ->
              Handles.call(
                  LOOKUP.bind(
                      form, "valueOf", methodType(Object.class, long.class, Dictionary.class)),
                  List.of(bits(at), places.dictionary()));
          case JavaForm.OfTwo _ ->
              Handles.call(
                  LOOKUP.bind(form, "valueOf", methodType(Object.class, long.class, long.class)),
                  List.of(bits(at), bits(at + 1)));
          case JavaForm.OfArray array -> {
            List<MethodHandle> items = new ArrayList<>();
            for (int i = 0; i < array.length(); i++) {
              items.add(
                  source(array.item(), array.itemType(), at + i * array.item().scalarCount()));
            }
            yield Handles.call(MethodHandles.identity(type).asCollector(type, items.size()), items);
          }
          case JavaForm.OfRecord record -> recordSource(record, at);
        };
    return Handles.giving(type, value);
  }

  /** A record that its constructor has changed is left to the form, which has the rule for it. */
  private MethodHandle recordSource(JavaForm.OfRecord form, int at)
      throws ReflectiveOperationException {
    MethodHandle constructor = LOOKUP.unreflectConstructor(form.constructor());
    Class<?> type = constructor.type().returnType();
    MethodType made = constructor.type().insertParameterTypes(0, type);
    MethodHandle asStored =
        dropArguments(MethodHandles.identity(type), 1, constructor.type().parameterList());
    MethodHandle changed = MethodHandles.empty(made);
    List<MethodHandle> components = new ArrayList<>();
    int next = at;
    for (Field field : form.fields()) {
      JavaForm component = form.components().get(components.size());
      components.add(source(component, field.getType(), next));
      next += component.scalarCount();
      MethodHandle isKept =
          MethodHandles.permuteArguments(
              filterArguments(sameness(field.getType()), 0, LOOKUP.unreflectGetter(field)),
              made.changeReturnType(boolean.class),
              0,
              components.size());
      asStored = guardWithTest(isKept, asStored, changed);
    }
    MethodHandle reread =
        Handles.call(
            own("reread", Object.class, JavaForm.class, Dictionary.class, long[].class)
                .bindTo(form)
                .asCollector(long[].class, next - at),
            Lists.concat(
                List.of(places.dictionary()),
                IntStream.range(at, next).mapToObj(this::bits).toList()));
    MethodHandle settled =
        guardWithTest(
            Handles.taking(
                type, Handles.find(LOOKUP, Objects.class, "isNull", boolean.class, Object.class)),
            dropArguments(Handles.giving(type, reread), 0, type),
            dropArguments(MethodHandles.identity(type), 1, Handles.PLACE));
    return foldArguments(settled, Handles.call(foldArguments(asStored, constructor), components));
  }

  private MethodHandle sink(JavaForm form, Class<?> type, int at)
      throws ReflectiveOperationException {
    MethodHandle sink =
        switch (form) {
          case JavaForm.OfNumber(ScalarType java, ScalarType stored) when java == stored ->
              filterArguments(
                  bitsSink(at),
                  0,
                  filterReturnValue(
                      ScalarPlaces.cast(unboxed(type), ScalarPlaces.carrierOf(stored)),
                      ScalarPlaces.toBits(stored)));
          case JavaForm.OfOne _ -> {
            MethodHandle bitsOf =
                LOOKUP.bind(form, "bitsOf", methodType(long.class, Object.class, Dictionary.class));
            yield foldArguments(
                dropArguments(bitsSink(at), 1, Object.class),
                Handles.sink(bitsOf, 1, List.of(places.dictionary())));
          }
          case JavaForm.OfTwo _ -> {
            MethodType part = methodType(long.class, Object.class);
            yield foldArguments(
                filterArguments(bitsSink(at + 1), 0, LOOKUP.bind(form, "secondOf", part)),
                filterArguments(bitsSink(at), 0, LOOKUP.bind(form, "firstOf", part)));
          }
          case JavaForm.OfArray array -> arraySink(array, type, at);
          case JavaForm.OfRecord record -> recordSink(record, type, at);
        };
    return Handles.taking(type, sink);
  }

  private MethodHandle arraySink(JavaForm.OfArray form, Class<?> type, int at)
      throws ReflectiveOperationException {
    MethodHandle check = LOOKUP.bind(form, "requireLength", methodType(void.class, Object.class));
    MethodHandle all = dropArguments(Handles.taking(type, check), 1, Handles.PLACE);
    for (int i = 0; i < form.length(); i++) {
      MethodHandle item =
          requiring(
              "an item of " + form.place() + " is null",
              sink(form.item(), form.itemType(), at + i * form.item().scalarCount()));
      all =
          foldArguments(
              filterArguments(
                  item, 0, insertArguments(MethodHandles.arrayElementGetter(type), 1, i)),
              all);
    }
    return all;
  }

  private MethodHandle recordSink(JavaForm.OfRecord form, Class<?> type, int at)
      throws ReflectiveOperationException {
    MethodHandle all = MethodHandles.empty(Step.TYPE.insertParameterTypes(0, type));
    int next = at;
    for (int i = 0; i < form.fields().size(); i++) {
      Class<?> declared = form.fields().get(i).getType();
      MethodHandle component = LOOKUP.unreflectGetter(form.fields().get(i));
      if (!declared.isPrimitive()) {
        MethodHandle present =
            own(
                "present",
                Object.class,
                Object.class,
                Object.class,
                JavaForm.OfRecord.class,
                int.class);
        component =
            foldArguments(
                insertArguments(present, 2, form, i).asType(methodType(declared, declared, type)),
                component);
      }
      MethodHandle sink = sink(form.components().get(i), declared, next);
      all = foldArguments(filterArguments(sink, 0, component), all);
      next += form.components().get(i).scalarCount();
    }
    return all;
  }

  private MethodHandle bits(int scalar) {
    return places.source(scalar, types.get(scalar));
  }

  private MethodHandle bitsSink(int scalar) {
    return places.sink(scalar, types.get(scalar));
  }

  private static MethodHandle requiring(String ifNull, MethodHandle sink) {
    Class<?> type = sink.type().parameterType(0);
    MethodHandle check =
        Handles.find(
            LOOKUP, Objects.class, "requireNonNull", Object.class, Object.class, String.class);
    return type.isPrimitive()
        ? sink
        : filterArguments(
            sink, 0, insertArguments(check, 1, ifNull).asType(methodType(type, type)));
  }

  /** Whether two values are the same, which the JIT knows where a constructor only assigns. */
  private static MethodHandle sameness(Class<?> type) {
    if (!type.isPrimitive()) {
      return Handles.find(
              LOOKUP, Objects.class, "deepEquals", boolean.class, Object.class, Object.class)
          .asType(methodType(boolean.class, type, type));
    }
    MethodHandle bits =
        type == double.class || type == float.class
            ? ScalarPlaces.toBits(type == double.class ? ScalarType.F64 : ScalarType.F32)
            : ScalarPlaces.cast(type, long.class);
    return filterArguments(own("same", boolean.class, long.class, long.class), 0, bits, bits);
  }

  private static Class<?> unboxed(Class<?> type) {
    return methodType(type).unwrap().returnType();
  }

  private static MethodHandle own(String name, Class<?> result, Class<?>... parameters) {
    return Handles.find(LOOKUP, FormHandles.class, name, result, parameters);
  }

  static boolean same(long a, long b) {
    return a == b;
  }

  static Object reread(JavaForm form, Dictionary strings, long[] bits) {
    return form.read(LongBuffer.wrap(bits), strings);
  }

  static Object present(@Nullable Object value, Object record, JavaForm.OfRecord form, int index) {
    if (value == null) {
      throw form.missing(record, index);
    }
    return value;
  }
}
