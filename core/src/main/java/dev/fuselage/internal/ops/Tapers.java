package dev.fuselage.internal.ops;

import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.Special;
import dev.fuselage.internal.array.Forms;
import java.util.function.UnaryOperator;

/** The symmetric windows that taper a signal before its spectrum is taken. */
public final class Tapers {
  private Tapers() {}

  /** The sum of each weight times the cosine of its multiple of an angle from -pi to pi. */
  public static NdArray cosines(long length, double... weights) {
    return of(
        length,
        x -> {
          NdArray sum = Nd.asarray(weights[0]);
          for (int multiple = 1; multiple < weights.length; multiple++) {
            sum = sum.add(x.mul(multiple * Math.PI).div(length - 1).cos().mul(weights[multiple]));
          }
          return sum;
        });
  }

  public static NdArray triangle(long length) {
    return of(length, x -> Nd.subtract(1, x.abs().div(length - 1)));
  }

  public static NdArray kaiser(long length, double beta) {
    return of(
        length,
        x -> {
          // Scaled Bessel functions, as their ratio is finite where they are not.
          NdArray argument = Nd.subtract(1, x.div(length - 1).square()).sqrt().mul(Math.abs(beta));
          return Special.i0e(argument)
              .div(Special.i0e(beta))
              .mul(argument.sub(Math.abs(beta)).exp());
        });
  }

  /** The shape is a function of twice each point's distance from the middle. */
  private static NdArray of(long length, UnaryOperator<NdArray> shape) {
    return length < 2
        ? Nd.ones(Math.max(length, 0))
        : shape.apply(Forms.positions(length).mul(2.0).sub(length - 1));
  }
}
