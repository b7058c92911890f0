package dev.fuselage.internal.io;

import dev.fuselage.internal.array.ArrayHandle;
import dev.fuselage.internal.array.DTypes;
import dev.fuselage.internal.array.Forms;
import dev.fuselage.internal.memory.Element;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.ScalarType;
import dev.fuselage.internal.scalar.Value;
import dev.fuselage.type.DType;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Reads elements in the other byte order where they lie, as part of whatever kernel uses them. */
final class SwappedElements {
  private SwappedElements() {}

  /** The lazy array of the payload that {@code bytes} hold. */
  static ArrayHandle of(ArrayHandle bytes, Payload payload) {
    DType dtype = payload.format().dtype();
    List<Element.Field> fields = DTypes.element(dtype).fields();
    Set<Element.Field> swapped = Set.copyOf(payload.format().swapped());
    List<ScalarType> words = fields.stream().map(SwappedElements::word).toList();
    List<ArrayHandle> operands = new ArrayList<>();
    for (Element.Field field : fields) {
      Layout place = payload.layout().shifted(bytes.layout().offset() + field.offset());
      operands.add(bytes.view(DTypes.of(word(field)), place));
    }
    ScalarFunction swap =
        ScalarFunction.of(
            words,
            (_, stored) -> {
              List<Value> values = new ArrayList<>(stored);
              for (int i = 0; i < values.size(); i++) {
                if (swapped.contains(fields.get(i))) {
                  values.set(i, reversed(stored.get(i)).bitcast(fields.get(i).type()));
                } else if (words.get(i) != fields.get(i).type()) {
                  values.set(i, stored.get(i).bitcast(fields.get(i).type()));
                }
              }
              return values;
            });
    return Forms.map(dtype, swap, operands);
  }

  /** Swapped floats are loaded as integers, so that no NaN among them is changed on the way. */
  private static ScalarType word(Element.Field field) {
    return field.type().byteSize() == 1 ? field.type() : field.type().unsigned();
  }

  private static Value reversed(Value word) {
    Value reversed = word.and(0xFF);
    for (int shift = Byte.SIZE; shift < word.type().bitSize(); shift += Byte.SIZE) {
      reversed = reversed.shiftLeft(Byte.SIZE).or(word.shiftRight(shift).and(0xFF));
    }
    return reversed;
  }
}
