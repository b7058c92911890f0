package dev.fuselage.gpu;

import dev.fuselage.NdArray;
import dev.fuselage.Vec;
import dev.fuselage.gpu.internal.foreign.OwnKernel;
import dev.fuselage.internal.array.Lending;
import dev.fuselage.type.Blob;
import java.util.List;

/**
 * One of your own kernels. Any thread may launch it. Unlike Fuselage's own kernels it is not
 * checked: staying inside its arrays is up to its code.
 *
 * {@snippet :
 * BiConsumer<GpuKernel, NdArray> scale = (kernel, x) -> // void scale(float* x, float by, long n)
 *     kernel.launch(Grid.of(x.size()).inGroups(256), x, 2.5f, x.size());
 * }
 */
public final class GpuKernel {
  private final String name;
  private final OwnKernel kernel;

  GpuKernel(String name, OwnKernel kernel) {
    this.name = name;
    this.kernel = kernel;
  }

  /** An array argument that the kernel only reads, so that copies of it elsewhere stay valid. */
  public static Object readOnly(NdArray array) {
    return new Lending.Loan(array, false);
  }

  /** The one element of an array, of any dtype, as an argument by value. */
  public static Object byValue(NdArray element) {
    return OwnKernel.byValue(element);
  }

  /**
   * Queues the kernel. To the rest of Fuselage this is a write to its array arguments.
   *
   * @param arguments an {@link NdArray}, a {@link Vec} or a {@link Blob} is passed as a pointer to
   *     its elements in C order, and a boxed primitive or a record by value
   * @throws IllegalArgumentException if they do not match the kernel's parameters, or the grid is
   *     past a limit of the device or of this kernel
   */
  public void launch(Grid grid, Object... arguments) {
    kernel.launch(grid.geometry(), List.of(arguments));
  }

  @Override
  public String toString() {
    return name;
  }
}
