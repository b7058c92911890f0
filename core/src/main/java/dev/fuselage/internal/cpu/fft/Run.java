package dev.fuselage.internal.cpu.fft;

import static java.util.Objects.requireNonNull;

import dev.fuselage.internal.scalar.ScalarType;

/**
 * The arguments of a {@link RunCode}: where some points lie, each a run of lanes in a Java array.
 * Indices count elements, and an imaginary part lies a fixed distance from its real one.
 */
final class Run {
  final Object source;
  final int sourceIm;
  final Object target;
  final int targetIm;
  final Object roots;
  final int rootsIm;

  // The index of the first point that is read, written and multiplied by, and the step to the next.
  int from;
  int fromStep;
  int to;
  int toStep;
  int root;
  int rootStep;

  /** The number of points, where the code does not fix it. */
  int radix;

  /** The first frequency that is written, where the code writes only a few. */
  int frequency;

  /** How far each index moves in one turn of the loop, where the code does not fix that. */
  int fromAdvance;

  int toAdvance;

  /** At the first point of each of these grids, which lie in Java arrays. */
  Run(ScalarType type, Grid source, Grid target, Grid roots) {
    int shift = type.sizeShift();
    this.source = requireNonNull(source.array(type));
    this.sourceIm = (int) ((source.im() - source.re()) >> shift);
    this.from = (int) (source.re() >> shift);
    this.target = requireNonNull(target.array(type));
    this.targetIm = (int) ((target.im() - target.re()) >> shift);
    this.to = (int) (target.re() >> shift);
    this.roots = requireNonNull(roots.array(type));
    this.rootsIm = (int) ((roots.im() - roots.re()) >> shift);
  }
}
