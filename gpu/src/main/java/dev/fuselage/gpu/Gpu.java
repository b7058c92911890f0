package dev.fuselage.gpu;

import dev.fuselage.Device;
import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.error.DeviceException;
import dev.fuselage.gpu.internal.backend.GpuBackend;
import dev.fuselage.gpu.internal.device.Block;
import dev.fuselage.gpu.internal.driver.Driver;
import dev.fuselage.gpu.internal.foreign.Loans;
import dev.fuselage.internal.array.ArrayHandle;
import dev.fuselage.internal.array.DeviceHandle;
import dev.fuselage.internal.array.Lending;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.memory.Shapes;
import dev.fuselage.type.CDialect;
import dev.fuselage.type.DType;
import java.util.List;
import java.util.function.Consumer;

/**
 * An OpenCL or CUDA device, seen from below. Arrays and lambdas need only a {@link Device}.
 *
 * {@snippet :
 * for (Gpu gpu : Gpu.available()) {
 *   String twice = gpu.dialect() == CDialect.CUDA
 *       ? "extern \"C\" __global__ void twice(int* a) { a[threadIdx.x] *= 2; }"
 *       : "__kernel void twice(__global int* a) { a[get_global_id(0)] *= 2; }";
 *   NdArray a = array(new int[] {1, 2, 3});
 *   gpu.compile(KernelSource.of(twice)).kernel("twice").launch(Grid.of(3).inGroups(3), a);
 *   assert a.sum().toInt() == 12;
 * }
 * }
 */
public final class Gpu {
  private final DeviceHandle device;
  private final GpuBackend backend;

  private Gpu(Device device) {
    this.backend = GpuBackend.of(device);
    this.device = (DeviceHandle) device;
  }

  /**
   * The same device as {@code device}.
   *
   * @throws IllegalArgumentException for the CPU
   */
  public static Gpu of(Device device) {
    return new Gpu(device);
  }

  /** Every OpenCL and CUDA device that can be used here. */
  public static List<Gpu> available() {
    return Device.available().stream().skip(1).map(Gpu::new).toList();
  }

  /** The device to build arrays on. */
  public Device device() {
    return device;
  }

  /** The language that {@link #compile} takes. */
  public CDialect dialect() {
    return backend.dialect();
  }

  /**
   * The {@code cl_context}, or the primary {@code CUcontext}, in which all its memory lives. CUDA
   * makes a context current on a thread of the operating system, so use it on a platform thread.
   */
  public long context() {
    return backend.driver().context();
  }

  /** The in-order {@code cl_command_queue} or the {@code CUstream} on which its kernels run. */
  public long queue() {
    return backend.driver().queue();
  }

  /**
   * A C-ordered array over another library's {@code cl_mem} or device pointer, with no copy. A
   * {@code cl_mem} is retained; a pointer must stay valid for as long as the array is used. It may
   * span several chunks that are mapped into one reserved range of virtual memory.
   *
   * <p>Fuselage orders its work only with what is on {@link #queue}. Wait for your work on any
   * other queue or stream before an array that reads this memory is evaluated. Before such work
   * touches the memory again, or it is freed, evaluate those arrays and call {@link Device#finish}.
   *
   * @throws IllegalArgumentException if some of the memory is not there, or is of another context
   */
  public NdArray wrap(long handle, DType dtype, long... shape) {
    long needed = Math.multiplyExact(Nd.zeros(dtype, shape).size(), dtype.byteSize());
    Driver.Allocation allocation = backend.driver().adopt(handle, needed);
    long room = allocation.byteSize() - allocation.offset();
    if (needed > room) {
      throw new IllegalArgumentException(
          "%s of shape %s takes %d bytes, and the device memory has %d"
              .formatted(dtype, Shapes.format(shape), needed, room));
    }
    Block block = backend.memory().adopt(allocation);
    ArrayHandle bytes = Lending.borrow(block, backend.memory().overlapping(block), device);
    return bytes.view(
        dtype, Layout.dense(shape.clone(), dtype.byteSize()).shifted(allocation.offset()));
  }

  /**
   * Hands an array's device memory to another library, in C order, for the length of one call. Work
   * that the borrower puts on {@link #queue} needs no waiting; for any other queue it calls {@link
   * Device#finish} first, and waits for its own work before it returns.
   *
   * <p>Only a view that is not contiguous is copied, there and back. The borrower may write unless
   * the array refuses writes, and must not use the array itself meanwhile.
   */
  public void lend(NdArray array, Consumer<DevicePointer> borrower) {
    Loans.lend(
        List.of(new Lending.Loan(array, ArrayHandle.of(array).isWritable())),
        device,
        places ->
            borrower.accept(
                new DevicePointer(
                    Block.of(places.getFirst().buffer()).handle(), places.getFirst().origin())));
  }

  /**
   * Compiles source in this device's {@link #dialect}.
   *
   * @throws DeviceException with the compiler's log, whose line numbers are those of your text
   */
  public GpuModule compile(KernelSource source) {
    return new GpuModule(
        device, backend.driver().compile(source.text(), source.options(dialect())));
  }

  /** Gives the driver back the pooled memory that no array uses. */
  public void trim() {
    backend.memory().trim();
  }

  @Override
  public String toString() {
    return device.name();
  }
}
