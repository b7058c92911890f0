package dev.fuselage.error;

/**
 * A device's driver or compiler refused a request. The message has the driver's own name for the
 * error, or the compiler's log.
 *
 * {@snippet :
 * try {
 *   arange(10).on(Device.current()).sum().eval();
 * } catch (DeviceException failure) {
 *   System.err.println(failure.getMessage());
 * }
 * }
 */
public final class DeviceException extends RuntimeException {
  public DeviceException(String message) {
    super(message);
  }
}
