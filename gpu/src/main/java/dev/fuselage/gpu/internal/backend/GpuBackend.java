package dev.fuselage.gpu.internal.backend;

import dev.fuselage.Device;
import dev.fuselage.DeviceLayout;
import dev.fuselage.gpu.internal.device.DiskCache;
import dev.fuselage.gpu.internal.device.MemoryPool;
import dev.fuselage.gpu.internal.device.Programs;
import dev.fuselage.gpu.internal.driver.Capabilities;
import dev.fuselage.gpu.internal.driver.Dialect;
import dev.fuselage.gpu.internal.driver.Driver;
import dev.fuselage.internal.array.DeviceHandle;
import dev.fuselage.internal.array.StructProbe;
import dev.fuselage.internal.graph.Algorithm;
import dev.fuselage.internal.graph.Custom;
import dev.fuselage.internal.graph.Factorisation;
import dev.fuselage.internal.graph.Graph;
import dev.fuselage.internal.graph.Iteration;
import dev.fuselage.internal.graph.Node;
import dev.fuselage.internal.memory.ByteSizes;
import dev.fuselage.internal.plan.FusedLoop;
import dev.fuselage.internal.plan.Kernel;
import dev.fuselage.internal.plan.LoopFusion;
import dev.fuselage.internal.plan.PlacedLoop;
import dev.fuselage.internal.plan.Schedule;
import dev.fuselage.internal.runtime.Backend;
import dev.fuselage.internal.runtime.SteppedLoop;
import dev.fuselage.type.CDialect;
import dev.fuselage.type.StructType;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Runs kernels on one OpenCL or CUDA device. */
public final class GpuBackend implements Backend, StructProbe {
  /** Nothing can interrupt a kernel, so a loop that may never end is launched step by step. */
  private static final long MOST_FUSED_STEPS = 1L << 34;

  private final Driver driver;
  private final MemoryPool memory;
  private final Programs programs;
  private final Launcher launcher;

  GpuBackend(Driver driver) {
    this.driver = driver;
    this.memory = new MemoryPool(driver);
    this.programs =
        new Programs(driver, driver.cachesPrograms() ? Optional.empty() : DiskCache.fromSettings());
    this.launcher = new Launcher(driver, memory, programs);
  }

  /**
   * The back end of a device.
   *
   * @throws IllegalArgumentException for the CPU
   */
  public static GpuBackend of(Device device) {
    if (((DeviceHandle) device).backend() instanceof GpuBackend backend) {
      return backend;
    }
    throw new IllegalArgumentException(
        device
            + " is no OpenCL or CUDA device; choose one with Device.named(\"opencl\") or Device.named(\"cuda\")");
  }

  @Override
  public Schedule plan(Graph graph, List<Node> roots, boolean inPlace) {
    if (!driver.capabilities().hasFloat64()) {
      Float64Results.refuse(roots, driver.capabilities());
    }
    return Backend.super.plan(graph, roots, inPlace);
  }

  @Override
  public Executable prepare(Kernel kernel) {
    if (kernel instanceof Kernel.Call call
        && call.algorithm() instanceof Iteration iteration
        && !call.storesNothing()) {
      PlacedLoop loop = PlacedLoop.of(iteration, call);
      boolean ends = iteration.isCounted() && iteration.count() <= MOST_FUSED_STEPS;
      return ends && LoopFusion.of(loop, _ -> true) instanceof FusedLoop fused
          ? prepare(fused.asMap())
          : new SteppedLoop(loop, this);
    }
    return kernel instanceof Kernel.Call call && isForTheHost(call.algorithm())
        ? new HostExecutable(call, launcher)
        : new GpuExecutable(kernel, this);
  }

  @Override
  public MemoryPool memory() {
    return memory;
  }

  @Override
  public void checkAtEnd(Runnable work) {
    launcher.checkAtEnd(work);
  }

  @Override
  public void finish() {
    driver.finish();
    launcher.throwAnyFailure();
  }

  @Override
  public DeviceLayout layoutOf(StructType type) {
    return new LayoutProbe(this).layoutOf(type);
  }

  public Driver driver() {
    return driver;
  }

  public Programs programs() {
    return programs;
  }

  public CDialect dialect() {
    return driver.dialect() == Dialect.CUDA ? CDialect.CUDA : CDialect.OPENCL;
  }

  private static boolean isForTheHost(Algorithm algorithm) {
    return algorithm instanceof Factorisation
        || (algorithm instanceof Custom custom && custom.code().gpuSource() == null);
  }

  Launcher launcher() {
    return launcher;
  }

  @Override
  public String toString() {
    Capabilities device = driver.capabilities();
    List<String> facts =
        new ArrayList<>(
            List.of(
                device.name(),
                device.version(),
                device.computeUnits() + " compute units",
                ByteSizes.format(device.memoryBytes())));
    if (!device.hasFloat64()) {
      facts.add("no float64");
    }
    facts.addAll(device.caveats());
    return String.join(", ", facts);
  }
}
