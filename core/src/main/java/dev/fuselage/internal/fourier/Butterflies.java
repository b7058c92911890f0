package dev.fuselage.internal.fourier;

import dev.fuselage.internal.complex.ComplexValue;
import dev.fuselage.internal.scalar.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * The arithmetic of transforms, written out for a few points.
 *
 * @param fuses whether a product and a sum are rounded once
 */
record Butterflies(boolean fuses) {
  /** The transform of a prime number of points, or of a power of two. */
  List<ComplexValue> transform(List<ComplexValue> points) {
    return points.size() % 2 == 0 ? byHalves(points) : byPairs(points);
  }

  /** Only the factor is negated, which is done outside a loop that it is the same for. */
  ComplexValue product(ComplexValue x, ComplexValue factor) {
    return new ComplexValue(
        multiplyAdd(x.re(), factor.re(), x.im().mul(factor.im().neg())),
        multiplyAdd(x.re(), factor.im(), x.im().mul(factor.re())));
  }

  ComplexValue plusMultiple(ComplexValue sum, ComplexValue x, Value factor) {
    return new ComplexValue(
        multiplyAdd(x.re(), factor, sum.re()), multiplyAdd(x.im(), factor, sum.im()));
  }

  /** {@code a + i b}. */
  static ComplexValue plusTurned(ComplexValue a, ComplexValue b) {
    return new ComplexValue(a.re().sub(b.im()), a.im().add(b.re()));
  }

  /** {@code a - i b}. */
  static ComplexValue minusTurned(ComplexValue a, ComplexValue b) {
    return new ComplexValue(a.re().add(b.im()), a.im().sub(b.re()));
  }

  private List<ComplexValue> byHalves(List<ComplexValue> points) {
    int count = points.size();
    int half = count / 2;
    List<ComplexValue> even = transform(everyOther(points, 0));
    List<ComplexValue> odd = transform(everyOther(points, 1));
    ComplexValue[] results = new ComplexValue[count];
    for (int k = 0; k < half; k++) {
      // A quarter of a turn costs nothing, as it only changes which parts are added.
      boolean isTurned = 2 * k >= half && k > 0;
      ComplexValue a = even.get(k);
      ComplexValue b = rotated(odd.get(k), isTurned ? k - half / 2 : k, count);
      results[k] = isTurned ? minusTurned(a, b) : a.add(b);
      results[k + half] = isTurned ? plusTurned(a, b) : a.sub(b);
    }
    return Arrays.asList(results);
  }

  /** Points at opposite angles share their cosines, and their sines but for the sign. */
  private List<ComplexValue> byPairs(List<ComplexValue> points) {
    int count = points.size();
    Value any = points.getFirst().re();
    Value[] cosines = new Value[count];
    Value[] sines = new Value[count];
    for (int k = 1; 2 * k < count; k++) {
      cosines[k] = any.like(Roots.cosine(k, count));
      cosines[count - k] = cosines[k];
      sines[k] = any.like(Roots.sine(k, count));
      sines[count - k] = sines[k].neg();
    }
    ComplexValue[] results = new ComplexValue[count];
    results[0] = points.getFirst();
    List<ComplexValue> sums = new ArrayList<>();
    List<ComplexValue> differences = new ArrayList<>();
    for (int k = 1; 2 * k < count; k++) {
      sums.add(points.get(k).add(points.get(count - k)));
      differences.add(points.get(k).sub(points.get(count - k)));
      results[0] = results[0].add(sums.getLast());
    }
    for (int j = 1; 2 * j < count; j++) {
      Value firstSine = sines[j];
      ComplexValue even = plusMultiple(points.getFirst(), sums.getFirst(), cosines[j]);
      ComplexValue odd = differences.getFirst().map(part -> part.mul(firstSine));
      for (int k = 2; 2 * k < count; k++) {
        even = plusMultiple(even, sums.get(k - 1), cosines[j * k % count]);
        odd = plusMultiple(odd, differences.get(k - 1), sines[j * k % count]);
      }
      results[j] = minusTurned(even, odd);
      results[count - j] = plusTurned(even, odd);
    }
    return Arrays.asList(results);
  }

  private ComplexValue rotated(ComplexValue x, int steps, int count) {
    if (steps == 0) {
      return x;
    }
    double cosine = Roots.cosine(steps, count);
    return 8 * steps == count
        ? minusTurned(x, x).map(part -> part.mul(cosine))
        : product(x, x.like(cosine, -Roots.sine(steps, count)));
  }

  private Value multiplyAdd(Value x, Value factor, Value addend) {
    return fuses ? x.fma(factor, addend) : x.mul(factor).add(addend);
  }

  private static List<ComplexValue> everyOther(List<ComplexValue> points, int first) {
    List<ComplexValue> chosen = new ArrayList<>();
    for (int i = first; i < points.size(); i += 2) {
      chosen.add(points.get(i));
    }
    return chosen;
  }
}
