package dev.fuselage.internal.runtime;

/** A kind of device that another module brings, found by {@link java.util.ServiceLoader}. */
public interface BackendProvider {

  /** What its devices are called, such as {@code opencl}. */
  String name();

  /** How many devices it has here. A broken one counts, so that the others keep their numbers. */
  int deviceCount();

  /** Whether one of them answers. It is not opened, so it may still turn out to be busy. */
  boolean isUsable(int index);

  /**
   * The back end of a device, the same one at every call.
   *
   * @throws IllegalArgumentException if it is missing or not usable, saying what it would take
   */
  Backend backend(int index);
}
