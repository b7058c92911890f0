package dev.fuselage.internal.lift;

import dev.fuselage.internal.record.ElementCodec;
import dev.fuselage.internal.record.JavaForm;
import dev.fuselage.internal.scalar.ScalarType;
import dev.fuselage.internal.scalar.Value;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;

/** Converts between the fields of an array's element and the Java object that a lambda sees. */
final class Elements {
  private Elements() {}

  static Symbol read(Lifting lifting, State state, ElementCodec<?> codec, List<Value> fields) {
    return read(lifting, state, codec.form(), codec.javaClass(), fields.iterator(), true);
  }

  /** The same for a record whose constructors have had their say. */
  static Symbol readAsStored(
      Lifting lifting, State state, JavaForm.OfRecord form, List<Value> fields) {
    Class<?> type = form.constructor().getDeclaringClass();
    return read(lifting, state, form, type, fields.iterator(), false);
  }

  static List<Value> write(State state, JavaForm form, Symbol element) {
    List<Value> fields = new ArrayList<>();
    write(state, form, element, fields);
    return fields;
  }

  private static Symbol read(
      Lifting lifting,
      State state,
      JavaForm form,
      Class<?> type,
      Iterator<Value> fields,
      boolean constructs) {
    return switch (form) {
      case JavaForm.OfNumber _ -> {
        Value value = Primitives.convert(fields.next(), type);
        yield type.isPrimitive() ? new Symbol.Scalar(value) : new Symbol.Box(type, value);
      }
      case JavaForm.OfComplex _ ->
          new Symbol.Frozen(
              type,
              List.of(
                  new Symbol.Scalar(fields.next().to(ScalarType.F64)),
                  new Symbol.Scalar(fields.next().to(ScalarType.F64))));
      case JavaForm.OfText _ -> new Symbol.Label(fields.next());
      case JavaForm.OfDate _ -> Times.of(type, List.of(fields.next()));
      case JavaForm.OfInstant _, JavaForm.OfDateTime _ ->
          Times.of(type, List.of(fields.next(), fields.next()));
      case JavaForm.OfEnum members -> {
        Value ordinal = fields.next().to(ScalarType.I64);
        lifting.builder.failIf(
            state.guard.value.and(ordinal.to(ScalarType.U64).ge(members.constants().size())),
            Failures.Implicit.NO_SUCH_ORDINAL,
            ordinal);
        yield new Symbol.Member(type, ordinal.to(ScalarType.I32));
      }
      case JavaForm.OfArray array ->
          lifting.allocate(
              state,
              type,
              IntStream.range(0, array.length())
                  .mapToObj(
                      _ -> read(lifting, state, array.item(), array.itemType(), fields, constructs))
                  .toList());
      case JavaForm.OfRecord record -> {
        List<Symbol> parts = new ArrayList<>();
        for (JavaForm component : record.components()) {
          Class<?> declared = record.fields().get(parts.size()).getType();
          parts.add(read(lifting, state, component, declared, fields, constructs));
        }
        Symbol.Frozen stored = new Symbol.Frozen(type, List.copyOf(parts));
        yield constructs ? new RecordReads(lifting, state, record).construct(stored) : stored;
      }
    };
  }

  private static void write(State state, JavaForm form, Symbol element, List<Value> fields) {
    switch (form) {
      case JavaForm.OfNumber number -> fields.add(Primitives.valueOf(element).to(number.stored()));
      case JavaForm.OfComplex complex ->
          state
              .partsOf(element)
              .forEach(part -> fields.add(Primitives.valueOf(part).to(complex.part())));
      case JavaForm.OfText _ -> fields.add(state.strings.codeOf(element));
      case JavaForm.OfDate _, JavaForm.OfInstant _, JavaForm.OfDateTime _ ->
          fields.addAll(Times.scalarsOf(element, state));
      case JavaForm.OfEnum members when element instanceof Symbol.Member member ->
          fields.add(member.ordinal().to(members.stored()));
      case JavaForm.OfEnum _ -> throw new Unliftable("gives null for an enum");
      case JavaForm.OfArray array -> {
        if (state.partsOf(element).size() != array.length()) {
          throw new Unliftable(
              "gives "
                  + state.partsOf(element).size()
                  + " items for "
                  + array.place()
                  + ", which holds "
                  + array.length());
        }
        state.partsOf(element).forEach(item -> write(state, array.item(), item, fields));
      }
      case JavaForm.OfRecord record -> {
        for (int i = 0; i < record.components().size(); i++) {
          write(state, record.components().get(i), state.partsOf(element).get(i), fields);
        }
      }
    }
  }
}
