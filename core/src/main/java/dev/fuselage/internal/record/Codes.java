package dev.fuselage.internal.record;

import dev.fuselage.NdArray;
import dev.fuselage.internal.array.ArrayHandle;
import dev.fuselage.internal.array.DTypes;
import dev.fuselage.internal.array.Forms;
import dev.fuselage.internal.memory.Buffer;
import dev.fuselage.internal.memory.Memo;
import dev.fuselage.internal.scalar.Failure;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.ScalarType;
import dev.fuselage.internal.scalar.Value;
import dev.fuselage.type.DType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/** The codes of strings in kernels: lookups by them, and lazy changes from one set to another. */
public final class Codes {
  /** The details are the code and the number of labels. */
  static final Failure NO_SUCH_LABEL =
      details ->
          new IllegalArgumentException(
              details[0] + " is the code of no string: there are " + details[1] + " labels");

  private static final Memo<List<Object>, ScalarFunction> RECODINGS = new Memo<>(256);

  private Codes() {}

  /** The elements with their strings coded by sorted labels that include all of theirs. */
  @SuppressWarnings({"ReferenceEquality", "UndefinedEquals"}) // only a short cut
  public static NdArray in(Labels all, NdArray array, ElementCodec<?> codec) {
    Labels own = codec.labels();
    return !codec.hasText() || own == all ? array : recode(array, codec, own.codesIn(all));
  }

  /** The elements with their strings coded as in {@code target}, which takes any that it lacks. */
  @SuppressWarnings({"ReferenceEquality", "UndefinedEquals"}) // only a short cut
  public static NdArray into(ElementCodec<?> target, NdArray array, ElementCodec<?> codec) {
    Labels own = codec.labels();
    return !codec.hasText() || own == target.labels()
        ? array
        : recode(array, codec, own.stream().mapToInt(target.dictionary()::codeOf).toArray());
  }

  /** A table with an entry for each label. It has a spare one, so that it is never empty. */
  public static NdArray table(int[] entries) {
    int[] padded = Arrays.copyOf(entries, entries.length + 1);
    return ArrayHandle.owning(DType.INT32, new long[] {padded.length}, Buffer.ofArray(padded));
  }

  /** The entry of a {@link #table} of {@code count} labels, where the guard holds. */
  public static Value lookUp(Value guard, int table, Value count, Value code) {
    Value index = code.to(ScalarType.I64);
    Value known = index.to(ScalarType.U64).lt(count.to(ScalarType.U64));
    guard.builder().failIf(guard.and(known.not()), NO_SUCH_LABEL, index, count);
    return guard.builder().load(guard.and(known), table, ScalarType.I32, index.mul(Integer.BYTES));
  }

  private static NdArray recode(NdArray array, ElementCodec<?> codec, int[] codes) {
    List<ScalarType> types = DTypes.element(array.dtype()).types();
    BitSet text = codec.textScalars();
    return Forms.map(
        array.dtype(),
        RECODINGS.get(List.of(types, text), () -> recoding(types, text)),
        List.of(array, Forms.constant(DType.INT64, codes.length)),
        List.of(table(codes)));
  }

  private static ScalarFunction recoding(List<ScalarType> types, BitSet text) {
    List<ScalarType> parameters = new ArrayList<>(types);
    parameters.add(ScalarType.I64);
    return ScalarFunction.of(
        parameters,
        (f, x) -> {
          List<Value> fields = new ArrayList<>(x.subList(0, types.size()));
          text.stream()
              .forEach(i -> fields.set(i, lookUp(f.constant(true), 0, x.getLast(), x.get(i))));
          return fields;
        });
  }
}
