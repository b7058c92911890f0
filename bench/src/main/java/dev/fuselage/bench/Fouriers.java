package dev.fuselage.bench;

import dev.fuselage.Fft;
import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.type.DType;
import java.util.concurrent.TimeUnit;
import org.jtransforms.fft.DoubleFFT_1D;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Setup;

/** Fourier transforms of doubles. JTransforms works in place, so it gets a copy in a kept array. */
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@SuppressWarnings("NullAway.Init") // JMH sets the length, and then calls prepare
public class Fouriers extends Timed {
  @Param({"1024", "40000", "65537", "1048576"})
  int length;

  private double[] parts;
  private double[] work;
  private NdArray complex;
  private NdArray real;
  private DoubleFFT_1D peer;

  @Setup
  public void prepare() {
    parts = uniform(1, 2 * length);
    work = new double[2 * length];
    complex = Nd.array(parts).view(DType.COMPLEX128);
    real = Nd.array(parts).slice(":" + length);
    peer = new DoubleFFT_1D(length);
  }

  @Benchmark
  public NdArray complex() {
    return Fft.fft(complex).eval();
  }

  @Benchmark
  public double[] complexInJTransforms() {
    System.arraycopy(parts, 0, work, 0, 2 * length);
    peer.complexForward(work);
    return work;
  }

  @Benchmark
  public NdArray real() {
    return Fft.rfft(real).eval();
  }

  @Benchmark
  public double[] realInJTransforms() {
    System.arraycopy(parts, 0, work, 0, length);
    peer.realForward(work);
    return work;
  }
}
