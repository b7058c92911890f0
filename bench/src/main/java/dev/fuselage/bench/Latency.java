package dev.fuselage.bench;

import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.Program;
import java.util.List;
import java.util.stream.Stream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Group;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/**
 * The percentiles of small calls, while large evaluations run in a heap of 1 GB of live objects.
 */
@State(Scope.Group)
@BenchmarkMode(Mode.SampleTime)
@Measurement(iterations = 5, time = 3)
public class Latency extends Timed {
  private static final int LIVE_OBJECTS = 1 << 23;
  private static final int OBJECT_BYTES = 108; // 128 with its header

  private final List<byte[]> live =
      Stream.generate(() -> new byte[OBJECT_BYTES]).limit(LIVE_OBJECTS).toList();
  private final NdArray many = Nd.wrap(uniform(1, 1 << 24));
  private final NdArray few = Nd.wrap(uniform(2, 1000));
  private final Program pricing = Program.of(Options::price);

  @Benchmark
  @Group("calls")
  public NdArray small() {
    return pricing.call(few, few, few);
  }

  @Benchmark
  @Group("calls")
  public List<Object> large() {
    return List.of(Options.price(many, many.add(1), many).eval(), live);
  }
}
