package dev.fuselage.internal.runtime;

/** A kind of device that another module brings, found by {@link java.util.ServiceLoader}. */
public interface BackendProvider {

  /** What its devices are called, such as {@code opencl}. */
  String name();

  /** How many of its devices can be used here. */
  int deviceCount();

  /**
   * The back end of a device, the same one at every call.
   *
   * @throws IllegalArgumentException if there is no such device, saying what it would take
   */
  Backend backend(int index);
}
