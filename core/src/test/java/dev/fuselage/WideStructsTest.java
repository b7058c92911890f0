package dev.fuselage;

import static dev.fuselage.type.DType.BOOL;
import static dev.fuselage.type.DType.COMPLEX64;
import static dev.fuselage.type.DType.FLOAT16;
import static dev.fuselage.type.DType.FLOAT32;
import static dev.fuselage.type.DType.FLOAT64;
import static dev.fuselage.type.DType.INT16;
import static dev.fuselage.type.DType.INT32;
import static dev.fuselage.type.DType.INT8;
import static dev.fuselage.type.DType.UINT8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Named.named;

import dev.fuselage.io.Npy;
import dev.fuselage.type.DType;
import dev.fuselage.type.StructBuilder;
import dev.fuselage.type.StructType;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Work on structs of very many scalars does to each field what it does to a plain array. Every
 * struct here is made from a key, which decides its fields and its place in a sort.
 */
class WideStructsTest {
  private static final NdArray KEYS = Nd.array(new long[] {3, 1, 4, 1, 5, 0});
  private static final NdArray MASK =
      Nd.array(new boolean[] {true, false, true, true, false, true});
  private static final StructType IMAGE =
      StructType.builder().packed().field("label", INT32).field("pixels", UINT8, 28, 28).build();
  private static final List<DType> MIXED = List.of(INT8, FLOAT64, BOOL, INT16, COMPLEX64, FLOAT16);

  static Stream<Named<StructType>> structs() {
    return Stream.of(
        named("an image", IMAGE),
        named("2,048 floats", cycling(StructType.builder(), 2048, List.of(FLOAT64))),
        named("packed and mixed", cycling(StructType.builder().packed(), 301, MIXED)),
        named("padded and mixed", cycling(StructType.builder(), 301, MIXED)),
        named("nested", StructType.builder().field("n", INT8).field("images", IMAGE, 2).build()),
        named(
            "the most scalars",
            StructType.builder().field("n", INT16).field("all", UINT8, (1 << 20) - 1).build()));
  }

  @ParameterizedTest
  @MethodSource("structs")
  void movingStructsMovesTheirFields(StructType type) {
    Stream.<UnaryOperator<NdArray>>of(
            a -> Nd.flip(a).copy(),
            a -> a.reshape(2, 3).transpose().reshape(6),
            a -> a.take(new int[][] {{5, 0}, {2, 2}}),
            a -> a.get(MASK),
            a -> a.get(KEYS.less(0)),
            a -> a.reshape(2, 3).take(new int[] {2, 0}, 1),
            a -> Nd.concatenate(a, a.slice("4:"), a.slice(":0")),
            a -> Nd.stack(List.of(a, Nd.flip(a)), 1),
            a -> Nd.roll(a, 2),
            a -> Nd.where(MASK.reshape(6, 1), a.slice(":2"), a.slice("2")),
            Nd::sort,
            a -> Nd.sort(a.reshape(3, 2), 0),
            Nd::unique)
        .forEach(move -> assertKeys(move.apply(structsOf(type, KEYS)), move.apply(KEYS)));
  }

  @ParameterizedTest
  @MethodSource("structs")
  void writingStructsWritesTheirFields(StructType type) {
    Stream.<Consumer<NdArray>>of(
            a -> a.assign(Nd.flip(a)),
            a -> a.slice("1:3").assign(a.slice("4")),
            a -> a.set(Nd.array(new int[] {4, 0, 4}), a.slice(":3")),
            a -> a.set(MASK, a.slice("1")))
        .forEach(
            write -> {
              NdArray structs = structsOf(type, KEYS);
              NdArray before = structs.copy();
              NdArray keys = KEYS.copy();
              write.accept(structs);
              write.accept(keys);
              assertKeys(structs, keys);
              assertKeys(before, KEYS);
            });
  }

  @ParameterizedTest
  @MethodSource("structs")
  void structsCompareAsTheirKeysDo(StructType type) {
    NdArray structs = structsOf(type, KEYS);
    Stream.<UnaryOperator<NdArray>>of(
            a -> a.reshape(6, 1).equal(a),
            a -> a.notEqual(a.slice("1")),
            Nd::argsort,
            a -> Nd.searchsorted(Nd.sort(a.slice(":4")), a, Side.RIGHT),
            a -> Nd.isin(a, a.slice(":2")),
            a -> Nd.uniqueAll(a).counts())
        .forEach(
            test -> assertThat(test.apply(structs).format()).isEqualTo(test.apply(KEYS).format()));
  }

  @ParameterizedTest
  @MethodSource("structs")
  void aCastConvertsEveryField(StructType type) {
    StructType wider = withNumbers(type, FLOAT32);
    NdArray cast = structsOf(type, KEYS).astype(wider);
    assertKeys(cast.astype(type), KEYS);
    assertThat(cast.equal(structsOf(type, KEYS)).all().toBoolean()).isTrue();
    assertThat(KEYS.astype(type).equal(Nd.ones(type)).format()).isEqualTo(KEYS.equal(1).format());
  }

  @ParameterizedTest
  @MethodSource("structs")
  void structsAreSavedPrintedAndTraced(StructType type, @TempDir Path folder) throws IOException {
    NdArray flipped = Nd.flip(structsOf(type, KEYS));
    Npy.save(folder.resolve("wide.npy"), flipped);
    NdArray loaded = Npy.load(folder.resolve("wide.npy"));
    assertKeys(loaded, Nd.flip(KEYS));
    assertThat(loaded.slice("1").format()).startsWith("(5");
    assertKeys(Program.of((NdArray a) -> Nd.roll(a, 1)).call(loaded), Nd.roll(Nd.flip(KEYS), 1));
  }

  @Test
  void aWriteThroughSomeFieldsLeavesTheOthers() {
    NdArray images = structsOf(IMAGE, KEYS);
    NdArray pixels = images.fields("pixels");
    pixels.assign(7);
    pixels.set(Nd.array(new int[] {2}), 9);
    assertThat(images.field("label").format()).isEqualTo(KEYS.format());
    assertThat(images.field("pixels").sum(Axes.of(1, 2)).div(784).format())
        .isEqualTo("[7. 7. 9. 7. 7. 7.]");
    assertThat(pixels.copy().view(IMAGE).field("label").any().toBoolean()).isFalse();
  }

  @Test
  void theLastScalarDecidesWhereTheOthersAgree() {
    StructType type = StructType.builder().field("n", INT8).field("x", FLOAT64, 100).build();
    NdArray structs = Nd.zeros(type, 4);
    structs.field("x").slice(":, -1").assign(new double[] {Double.NaN, 0.0, -1, -0.0});
    assertThat(Nd.argsort(structs).toLongArray()).containsExactly(2, 1, 3, 0);
    assertThat(structs.equal(structs.take(new int[] {0, 3, 1, 1})).format())
        .isEqualTo("[False  True False  True]");
  }

  @Test
  void anArrayOfTheHighestRankHasRoomForItsWords() {
    long[] shape = new long[64];
    Arrays.fill(shape, 1);
    shape[7] = 6;
    NdArray structs = structsOf(IMAGE, KEYS).reshape(shape);
    NdArray chosen = Nd.where(structs.equal(structs), Nd.flip(structs), structs);
    assertKeys(Nd.concatenate(List.of(chosen), 63).ravel(), Nd.flip(KEYS));
  }

  private static StructType cycling(StructBuilder builder, int count, List<DType> dtypes) {
    for (int i = 0; i < count; i++) {
      builder.field("f" + i, dtypes.get(i % dtypes.size()));
    }
    return builder.build();
  }

  private static StructType withNumbers(StructType type, DType number) {
    StructBuilder builder = StructType.builder();
    for (StructType.Field field : type.fields()) {
      builder.field(
          field.name(),
          field.dtype() instanceof StructType nested ? withNumbers(nested, number) : number,
          field.shape().stream().mapToLong(Long::longValue).toArray());
    }
    return builder.build();
  }

  private static NdArray structsOf(StructType type, NdArray keys) {
    NdArray structs = Nd.zeros(type, keys.shape()).eval();
    forEachField(structs, keys, NdArray::assign);
    return structs;
  }

  private static void assertKeys(NdArray structs, NdArray keys) {
    assertThat(structs.shape()).isEqualTo(keys.shape());
    forEachField(
        structs.eval(),
        keys,
        (field, expected) -> assertThat(field.equal(expected).all().toBoolean()).isTrue());
  }

  /** Gives some fields, which differ from one another, with the values that the keys put there. */
  private static void forEachField(
      NdArray structs, NdArray keys, BiConsumer<NdArray, NdArray> action) {
    List<String> names = ((StructType) structs.dtype()).names();
    for (int i = 0; i < names.size(); i += i < 6 || i > names.size() - 7 ? 1 : 7 + i / 4) {
      NdArray field = structs.field(names.get(i));
      long[] shape = Arrays.copyOf(keys.shape(), field.ndim());
      Arrays.fill(shape, keys.ndim(), shape.length, 1);
      long[] items = Arrays.copyOfRange(field.shape(), keys.ndim(), shape.length);
      long count = Arrays.stream(items).reduce(1, (a, b) -> a * b);
      NdArray values = keys.reshape(shape).add(Nd.arange(count).reshape(items).add(i).mod(100));
      if (field.dtype() instanceof StructType) {
        forEachField(field, values.broadcastTo(field.shape()).mod(20), action);
      } else {
        action.accept(field, values.astype(field.dtype()));
      }
    }
  }
}
