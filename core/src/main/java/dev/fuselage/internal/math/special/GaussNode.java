package dev.fuselage.internal.math.special;

/** A point of Gauss and Legendre's rule for the integral from 0 to 1. */
record GaussNode(double place, double weight) {
  private static final int NEWTON_STEPS = 6;

  /** A root of the Legendre polynomial of degree {@code count}, by Newton's method. */
  static GaussNode of(int index, int count) {
    double root = StrictMath.cos(Math.PI * (index + 0.75) / (count + 0.5));
    double slope = 0;
    for (int step = 0; step < NEWTON_STEPS; step++) {
      double before = 1;
      double value = root;
      for (int degree = 2; degree <= count; degree++) {
        double next = ((2 * degree - 1) * root * value - (degree - 1) * before) / degree;
        before = value;
        value = next;
      }
      slope = count * (before - root * value) / (1 - root * root);
      root -= value / slope;
    }
    return new GaussNode((1 + root) / 2, 1 / ((1 - root * root) * slope * slope));
  }
}
