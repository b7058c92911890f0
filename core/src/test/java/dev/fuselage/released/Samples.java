package dev.fuselage.released;

import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.RandomKey;
import dev.fuselage.Rng;
import dev.fuselage.io.Csv;
import dev.fuselage.io.CsvOptions;
import dev.fuselage.io.Npy;
import dev.fuselage.io.NpyWriter;
import dev.fuselage.io.Npz;
import dev.fuselage.type.Blob;
import dev.fuselage.type.BlobArray;
import dev.fuselage.type.BlobType;
import dev.fuselage.type.DType;
import dev.fuselage.type.StructType;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.foreign.Arena;
import java.lang.foreign.ValueLayout;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.LongStream;
import java.util.zip.CRC32;

/**
 * What no later version may change. The files among this package's resources are what {@link #main}
 * wrote with the released jars on its class path, so this class uses the released API alone.
 */
final class Samples {
  static final NdArray FLOATS =
      Nd.array(
          new double[][] {
            {0.1, -0.0}, {Double.NaN, 1.0 / 3}, {Double.NEGATIVE_INFINITY, 1.2345678901234567e25}
          });
  static final NdArray INTEGERS =
      Nd.array(new long[][] {{Long.MAX_VALUE, -1}, {(1L << 53) + 1, 7}});
  static final BlobType NEST =
      BlobType.composite(
          "Nest",
          BlobType.of(DType.INT8).as("tag"),
          BlobType.array(BlobType.array(BlobType.of(DType.FLOAT32))).as("rows"),
          BlobType.slots(BlobType.of(Egg.class)).as("eggs"));

  /** The last two are long enough to be planned, and to be shared among threads. */
  private static final long[] SIZES = {1, 7, 1000, 4097, 150_001};

  private static final long[] SEEDS = {0, -1234567890123456789L};
  private static final long[] OFFSETS = {0, 1, 4097, (1L << 31) + 1, (1L << 32) + 5, 1L << 39};

  enum Colour {
    WHITE,
    BLUE
  }

  record Egg(int index, int next, byte day, double mass, boolean hatched, Colour colour) {}

  private Samples() {}

  /** Writes every sample into the folder that it is given. */
  public static void main(String[] arguments) throws IOException {
    Path folder = Path.of(arguments[0]);
    Files.write(folder.resolve("random.txt"), randomStreams());
    saveFiles(folder);
  }

  /** A line for each way to draw, with checksums of its results. */
  static List<String> randomStreams() {
    List<String> lines = new ArrayList<>();
    for (long seed : SEEDS) {
      draws()
          .forEach(
              (name, draw) -> {
                Rng rng = Nd.defaultRng(seed);
                List<String> sums =
                    LongStream.of(SIZES).mapToObj(n -> checksum(draw.apply(rng, n))).toList();
                lines.add(name + ", seed " + seed + ": " + sums);
              });
      RandomKey key = RandomKey.of(seed);
      for (long at : OFFSETS) {
        lines.add(
            "seed %d at %d: %s"
                .formatted(
                    seed,
                    at,
                    List.of(
                        key.bitsAt(at),
                        key.randomAt(at),
                        key.normalAt(at),
                        key.integerAt(at, 1000),
                        key.split(at).bitsAt(0))));
      }
    }
    return lines;
  }

  private static Map<String, BiFunction<Rng, Long, NdArray>> draws() {
    Map<String, BiFunction<Rng, Long, NdArray>> draws = new LinkedHashMap<>();
    draws.put("random", (rng, n) -> rng.random(n));
    draws.put("random float32", (rng, n) -> rng.random(DType.FLOAT32, n, 2));
    draws.put("uniform", (rng, n) -> rng.uniform(-2.5, 7, n));
    draws.put("uniform of arrays", (rng, n) -> rng.uniform(Nd.arange(n), 1e6));
    draws.put("standardNormal", (rng, n) -> rng.standardNormal(n));
    draws.put("normal", (rng, n) -> rng.normal(Nd.arange(2), 0.3, n, 2));
    draws.put("integers", (rng, n) -> rng.integers(-3, 1000, n));
    draws.put("wide integers", (rng, n) -> rng.integers(Long.MIN_VALUE, Long.MAX_VALUE, n));
    draws.put("permutation", (rng, n) -> rng.permutation(n));
    draws.put("permutation of rows", (rng, n) -> rng.permutation(Nd.arange(2 * n).reshape(n, 2)));
    draws.put("choice", (rng, n) -> rng.choice(Nd.arange(37), n));
    draws.put("distinct choice", (rng, n) -> rng.choice(Nd.arange(2 * n), false, null, n));
    draws.put("weighted choice", (rng, n) -> rng.choice(Nd.arange(37), true, ramp(37), n));
    draws.put(
        "distinct weighted choice",
        (rng, n) -> rng.choice(Nd.arange(2 * n), false, ramp(2 * n), n));
    draws.put("key random", (rng, n) -> rng.nextKey().random(n, 3));
    draws.put("key random float32", (rng, n) -> rng.nextKey().random(DType.FLOAT32, n));
    draws.put("key standardNormal", (rng, n) -> rng.nextKey().split(n).standardNormal(n));
    draws.put("key integers", (rng, n) -> rng.nextKey().integers(5, 1L << 40, n));
    draws.put("key permutation", (rng, n) -> rng.nextKey().permutation(n));
    draws.put("far random", (rng, n) -> rng.random(1L << 33).slice(-n + ":"));
    draws.put("far standardNormal", (rng, n) -> rng.standardNormal(1L << 33).slice(-n + ":"));
    draws.put("far integers", (rng, n) -> rng.integers(0, 99, 1L << 33).slice(-n + ":"));
    return draws;
  }

  private static NdArray ramp(long count) {
    return Nd.arange(count).add(1).div(count * (count + 1) / 2.0);
  }

  /** Of the dtype, the shape and every bit. */
  static String checksum(NdArray array) {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try {
      Npy.save(bytes, array);
    } catch (IOException impossible) {
      throw new UncheckedIOException(impossible);
    }
    CRC32 sum = new CRC32();
    sum.update(bytes.toByteArray());
    return "%08x".formatted(sum.getValue());
  }

  /** An array of each dtype. */
  static Map<String, NdArray> arrays() {
    Map<String, NdArray> arrays = new LinkedHashMap<>();
    for (DType dtype : DType.numbers()) {
      arrays.put(dtype.name(), Nd.arange(6).mul(21).astype(dtype).reshape(2, 3).transpose());
    }
    arrays.put(
        "struct",
        Nd.ones(
            StructType.builder().field("a", DType.INT8).field("b", DType.FLOAT32, 2).build(), 2));
    arrays.put("scalar", Nd.scalar(DType.INT16, 7));
    arrays.put("empty", Nd.zeros(0, 3));
    return arrays;
  }

  static void saveFiles(Path folder) throws IOException {
    Npy.save(folder.resolve("floats.npy"), FLOATS);
    try (NpyWriter rows = NpyWriter.create(folder.resolve("rows.npy"), DType.INT64, 2)) {
      rows.append(INTEGERS);
    }
    Npz.save(folder.resolve("stored.npz"), arrays());
    Npz.saveCompressed(folder.resolve("deflated.npz"), arrays());
    CsvOptions commas = CsvOptions.DEFAULT.delimiter(",");
    Csv.savetxt(folder.resolve("floats.txt"), FLOATS);
    Csv.savetxt(folder.resolve("floats.csv"), FLOATS, commas.header("A title\nx,=y").footer("end"));
    Csv.savetxt(folder.resolve("shortest.csv"), FLOATS, commas.fmt("%s").header("x,=y").comments());
    Csv.savetxt(folder.resolve("integers.csv"), INTEGERS, commas.fmt("%d").header("id,n"));
    Files.write(folder.resolve("nest.blob"), nest().memory().toArray(ValueLayout.JAVA_BYTE));
  }

  private static Blob nest() {
    Blob nest = NEST.allocate(Arena.ofAuto(), 2, 3, 4);
    nest.member("tag").set((byte) -7);
    nest.array("rows").add().asArray().add().set(1.5f);
    BlobArray eggs = nest.array("eggs");
    eggs.add().set(new Egg(0, BlobArray.NONE, (byte) 3, 2.25, true, Colour.BLUE));
    int middle = eggs.push(0, "next");
    eggs.remove(eggs.push(middle, "next"), middle, "next");
    return nest;
  }
}
