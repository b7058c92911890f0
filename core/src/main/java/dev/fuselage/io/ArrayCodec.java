package dev.fuselage.io;

import dev.fuselage.NdArray;
import dev.fuselage.error.DTypeException;
import dev.fuselage.internal.codec.Codecs;

/**
 * The way into and out of Fuselage for a library's own type. Work from libraries that know nothing
 * of each other then fuses into one kernel.
 *
 * <p>A library names its codec as a provider of this service, in {@code module-info.java} or {@code
 * META-INF/services}. {@code Nd.asarray}, {@code Nd.wrap} and {@link NdArray#to} then take its
 * type.
 *
 * {@snippet :
 * record Signal(float[] samples) {}
 * ArrayCodec<Signal> codec = new ArrayCodec<>() {
 *   public Class<Signal> type() { return Signal.class; }
 *   public NdArray toArray(Signal signal) { return wrap(signal.samples()); }
 *   public Signal fromArray(NdArray array) { return new Signal(array.to(float[].class)); }
 * };
 * Signal louder = codec.fromArray(codec.toArray(new Signal(new float[] {1, 2})).mul(3));
 * assert louder.samples()[1] == 6;
 * }
 *
 * @param <T> the type that it converts
 */
public interface ArrayCodec<T> {

  /**
   * The codec of a type: one that is built in, or the provider for its nearest supertype. Built in
   * are primitive arrays, rectangular nested arrays, NIO buffers, memory segments and boxed
   * scalars.
   *
   * @throws DTypeException if there is none
   */
  static <T> ArrayCodec<T> of(Class<T> type) {
    return Codecs.of(type);
  }

  /** The type that it converts. It also serves the subtypes that have no codec of their own. */
  Class<T> type();

  /** The value as an array, which shares the value's memory wherever its layout allows. */
  NdArray toArray(T value);

  /** The array as a value, computed if need be. It may share memory that the array wraps. */
  T fromArray(NdArray array);
}
