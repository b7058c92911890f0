package dev.fuselage.internal.fourier;

/**
 * Where some lines of complex points lie in a back end's memory. They have no length of their own.
 * Both parts of a real point lie in one place.
 *
 * @param <L> the class itself
 */
public interface Lines<L extends Lines<L>> {
  /** The same lines from this point on. */
  L from(long point);

  /** Every so-many-th point, and backwards if the step is negative. */
  L every(long step);

  /** With the parts exchanged, on both sides of which a transform is its own inverse. */
  L swapped();

  /** Real lines as complex ones of half the length, whose imaginary parts are the odd points. */
  L paired();
}
