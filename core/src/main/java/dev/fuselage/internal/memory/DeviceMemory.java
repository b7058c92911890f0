package dev.fuselage.internal.memory;

/**
 * A run of bytes on a device. Operations on one device take effect in the order of their calls. The
 * memory is freed once this object is unreachable.
 */
public interface DeviceMemory {

  /** All the memory of one device. Spaces compare by identity. */
  interface Space {

    /** Room for {@code byteSize} bytes, which hold anything unless {@code zeroed}. */
    DeviceMemory allocate(long byteSize, boolean zeroed);
  }

  Space space();

  long byteSize();

  /** Copies bytes to host memory, waiting for the kernels that compute them. */
  void download(long from, Buffer target, long to, long byteCount);

  /** Copies bytes from host memory, which the caller may change as soon as this returns. */
  void upload(Buffer source, long from, long to, long byteCount);

  /** Whether it is all still there, which another library's memory need not be. */
  default boolean isMapped() {
    return true;
  }

  /** A copy on the same device. */
  DeviceMemory duplicate();

  /** Offers the memory for reuse at once. Nothing may touch it afterwards. */
  void release();
}
