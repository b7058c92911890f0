package dev.fuselage.gpu.internal.driver;

import java.lang.foreign.MemorySegment;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * One device, through OpenCL or CUDA. Any thread may call it, and commands take effect in the order
 * of their calls. A request that the device refuses throws a {@link DeviceException}.
 *
 * <p>It gets a context only when it is first used, so that listing devices takes nothing from them.
 */
public interface Driver {
  Dialect dialect();

  Capabilities capabilities();

  /** The {@code cl_context} or {@code CUcontext}. */
  long context();

  /** The {@code cl_command_queue} or {@code CUstream}. */
  long queue();

  /** A {@code cl_mem} or a device pointer, or 0 if the device has no room. */
  long allocate(long byteSize);

  void free(long memory);

  /**
   * Checks a handle from another library, and holds its allocation for as long as the result is
   * reachable.
   *
   * @param byteCount how much is wanted from the handle on; the result may have less, or more
   */
  Allocation adopt(long memory, long byteCount);

  /** Whether all of an adopted allocation is still there. */
  default boolean isMapped(Allocation allocation) {
    return true;
  }

  /** Host memory that is quick to transfer, and is never freed. */
  MemorySegment allocateHost(long byteSize);

  /** Returns once the source has been read. */
  void upload(MemorySegment source, long memory, long offset);

  /** Returns once the target has been written. */
  void download(long memory, long offset, MemorySegment target);

  void copy(long source, long from, long target, long to, long byteCount);

  void zero(long memory, long byteCount);

  /** Waits for all earlier commands. */
  void finish();

  /** Compiles source text; the exception for an error in it has the compiler's log. */
  Program compile(String source, List<String> options);

  /** Loads what {@link Program#binary} gave. */
  Program load(byte[] binary, List<String> options);

  /**
   * Whether the driver keeps compiled code on disk itself, so that a second copy would only cost
   * time.
   */
  default boolean cachesPrograms() {
    return false;
  }

  /**
   * A whole allocation of another library, or whole chunks of one, and the place in it that a
   * handle stood for.
   */
  record Allocation(long memory, long byteSize, long offset) {}

  /** Compiled code. It is unloaded once it and its entries are unreachable. */
  interface Program {
    byte[] binary();

    /** The kernel of this name, or null. */
    @Nullable Entry entry(String name);
  }

  /** A compiled kernel. */
  interface Entry {
    /** Its parameters, if the driver can tell. */
    Optional<List<Parameter>> parameters();

    /** Its own limits, which may be lower than the device's. */
    LaunchLimits limits();

    /** The same work-items with a group chosen, where the driver would not choose one. */
    default Geometry grouped(Geometry geometry) {
      return geometry;
    }

    /** Queues it. With OpenCL, any local memory of the geometry is one more argument. */
    void launch(Geometry geometry, List<Argument> arguments);
  }

  /**
   * What is known of a kernel's parameter.
   *
   * @param byteSize of a value, or 0 if it is not known
   */
  record Parameter(boolean takesPointer, boolean takesValue, long byteSize) {}
}
