package dev.fuselage.internal.record;

import dev.fuselage.NdArray;
import dev.fuselage.internal.array.ArrayHandle;
import dev.fuselage.internal.array.Columns;
import dev.fuselage.internal.array.DTypes;
import dev.fuselage.internal.array.Forms;
import dev.fuselage.internal.array.Tracing;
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
    return !codec.hasText() || own == all ? array : recode(array, codec, recoding(own, all));
  }

  /** The elements with their strings coded as in {@code target}, which takes any that it lacks. */
  @SuppressWarnings({"ReferenceEquality", "UndefinedEquals"}) // only a short cut
  public static NdArray into(ElementCodec<?> target, NdArray array, ElementCodec<?> codec) {
    Labels own = codec.labels();
    return !codec.hasText() || own == target.labels()
        ? array
        : recode(array, codec, table(codesInto(target.dictionary(), array, codec, own)));
  }

  /** The {@link #table} of the codes that some labels have among sorted ones that include them. */
  public static NdArray recoding(Labels own, Labels all) {
    return own.derived(List.of("codes in", all.asKey()), () -> table(own.codesIn(all)));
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

  /** A short array is read, so that the target does not take all the strings of a long one. */
  private static int[] codesInto(
      Dictionary target, NdArray array, ElementCodec<?> codec, Labels own) {
    BitSet text = codec.textScalars();
    if (Tracing.isActive() || array.size() * text.cardinality() >= own.size()) {
      return own.stream().mapToInt(target::codeOf).toArray();
    }
    int[] codes = new int[own.size()];
    text.stream()
        .mapToObj(Columns.lazy(array)::get)
        .flatMapToInt(column -> Arrays.stream(column.toIntArray()))
        .filter(code -> code >= 0 && code < codes.length) // the kernel refuses the others
        .forEach(code -> codes[code] = target.codeOf(own.get(code)));
    return codes;
  }

  private static NdArray recode(NdArray array, ElementCodec<?> codec, NdArray table) {
    List<ScalarType> types = DTypes.element(array.dtype()).types();
    BitSet text = codec.textScalars();
    return Forms.map(
        array.dtype(),
        RECODINGS.get(List.of(types, text), () -> recoder(types, text)),
        List.of(array, Forms.constant(DType.INT64, table.size() - 1)),
        List.of(table));
  }

  private static ScalarFunction recoder(List<ScalarType> types, BitSet text) {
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
