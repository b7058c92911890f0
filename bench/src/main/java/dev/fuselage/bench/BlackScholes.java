package dev.fuselage.bench;

import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.Ufunc;
import java.util.stream.IntStream;
import org.nd4j.linalg.api.ndarray.INDArray;
import org.nd4j.linalg.factory.Nd4j;
import org.nd4j.linalg.ops.transforms.Transforms;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/** Prices 2^24 options into a new array. */
public class BlackScholes extends Timed {
  private static final int COUNT = 1 << 24;

  private final double[] spot = uniform(1, COUNT);
  private final double[] strike = uniform(2, COUNT);
  private final double[] years = uniform(3, COUNT);
  private final Ufunc price = Ufunc.of((Double s, Double k, Double t) -> Options.price(s, k, t));

  /** The same inputs in ND4J's memory. */
  @State(Scope.Benchmark)
  public static class InNd4j {
    private final INDArray spot = Nd4j.createFromArray(uniform(1, COUNT));
    private final INDArray strike = Nd4j.createFromArray(uniform(2, COUNT));
    private final INDArray years = Nd4j.createFromArray(uniform(3, COUNT));
  }

  @Benchmark
  public NdArray expression() {
    return Options.price(Nd.wrap(spot), Nd.wrap(strike), Nd.wrap(years)).eval();
  }

  @Benchmark
  public NdArray lambda() {
    return price.apply(Nd.wrap(spot), Nd.wrap(strike), Nd.wrap(years)).eval();
  }

  @Benchmark
  public double[] parallelStream() {
    return IntStream.range(0, COUNT)
        .parallel()
        .mapToDouble(i -> Options.price(spot[i], strike[i], years[i]))
        .toArray();
  }

  @Benchmark
  public double[] loop() {
    double[] prices = new double[COUNT];
    for (int i = 0; i < COUNT; i++) {
      prices[i] = Options.price(spot[i], strike[i], years[i]);
    }
    return prices;
  }

  /** In place wherever it can be, and closing its temporaries, as ND4J's guide advises. */
  @Benchmark
  public double nd4j(InNd4j in) {
    try (INDArray spread = Transforms.sqrt(in.years).muli(0.3);
        INDArray discount = in.years.mul(0.065);
        INDArray d = Transforms.log(in.spot.div(in.strike), false).addi(discount).divi(spread);
        INDArray first = normalCdf(d);
        INDArray second = normalCdf(d.subi(spread))) {
      Transforms.exp(discount.muli(-0.02 / 0.065), false);
      return first.muli(in.spot).subi(second.muli(in.strike).muli(discount)).getDouble(0L);
    }
  }

  private static INDArray normalCdf(INDArray d) {
    try (INDArray k = Transforms.abs(d).muli(0.2316419).addi(1).rdivi(1);
        INDArray density = Transforms.exp(d.mul(d).muli(-0.5), false);
        INDArray sign = Transforms.sign(d)) {
      INDArray series =
          k.mul(1.330274429)
              .subi(1.821255978)
              .muli(k)
              .addi(1.781477937)
              .muli(k)
              .subi(0.356563782)
              .muli(k)
              .addi(0.31938153)
              .muli(k);
      return series.muli(density).muli(0.3989422804).rsubi(0.5).muli(sign).addi(0.5);
    }
  }
}
