package dev.fuselage.bench;

import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.Program;
import dev.fuselage.Ufunc;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Warmup;

/** Gradients through lambdas that have loops, each beside its own function. */
@Warmup(iterations = 8, time = 1)
public class LambdaGradients extends Timed {
  private static final int COUNT = 200_000;
  private static final int TERMS = 25;

  private final NdArray rates = Nd.array(uniform(1, COUNT));
  private final NdArray signal = Nd.array(uniform(2, COUNT + TERMS));
  private final Program annuity = Program.of(LambdaGradients::annuities);
  private final Program filter = Program.of(LambdaGradients::filteredPower);
  private final Program recurrence = Program.of(LambdaGradients::saturations);
  private final Program annuitySlope = annuity.grad();
  private final Program filterSlope = filter.grad();
  private final Program recurrenceSlope = recurrence.grad();

  @Benchmark
  public NdArray annuity() {
    return annuity.call(rates);
  }

  @Benchmark
  public NdArray annuityGradient() {
    return annuitySlope.call(rates);
  }

  @Benchmark
  public NdArray filter() {
    return filter.call(signal);
  }

  @Benchmark
  public NdArray filterGradient() {
    return filterSlope.call(signal);
  }

  @Benchmark
  public NdArray recurrence() {
    return recurrence.call(signal);
  }

  @Benchmark
  public NdArray recurrenceGradient() {
    return recurrenceSlope.call(signal);
  }

  private static NdArray annuities(NdArray rates) {
    Ufunc value =
        Ufunc.of(
            (Double rate) -> {
              double total = 0;
              for (int year = 0; year < TERMS; year++) {
                total = (total + 1) / (1 + rate);
              }
              return total;
            });
    return value.apply(rates).sum();
  }

  private static NdArray filteredPower(NdArray signal) {
    Ufunc filtered =
        Ufunc.of(
            (Long first) -> {
              double total = 0;
              for (int tap = 0; tap < TERMS; tap++) {
                total += signal.at(first + tap).getDouble() * (TERMS - tap);
              }
              return total;
            });
    return filtered.apply(Nd.arange(COUNT)).square().sum();
  }

  private static NdArray saturations(NdArray signal) {
    Ufunc level =
        Ufunc.of(
            (Long first) -> {
              double state = 0;
              for (int tap = 0; tap < TERMS; tap++) {
                state += signal.at(first + tap).getDouble() * (1 - state * state) / 2;
              }
              return state;
            });
    return level.apply(Nd.arange(COUNT)).sum();
  }
}
