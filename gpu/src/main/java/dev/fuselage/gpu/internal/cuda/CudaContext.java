package dev.fuselage.gpu.internal.cuda;

import static dev.fuselage.gpu.internal.cuda.CuFunction.*;

import dev.fuselage.error.DeviceException;
import dev.fuselage.error.MemoryLimitException;
import dev.fuselage.gpu.internal.driver.Handover;
import dev.fuselage.gpu.internal.driver.Lazy;
import dev.fuselage.gpu.internal.driver.NativeLibrary;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/**
 * A device's primary context, which is retained at the first call that needs it.
 *
 * <p>A context is current on a thread of the operating system, and a virtual thread may move to
 * another of those at any time. So its calls are made by a platform thread.
 */
final class CudaContext {
  private static final long IDLE_SECONDS = 10;

  private final Cuda cuda;
  private final Lazy<Long> handle;
  private final Executor platformThreads = newPlatformThreads();

  CudaContext(Cuda cuda, long device, String name) {
    this.cuda = cuda;
    this.handle = new Lazy<>(() -> retain(device, name));
  }

  long handle() {
    return handle.get();
  }

  boolean has(CuFunction function) {
    return cuda.has(function);
  }

  /** Calls a function in this context, and leaves the thread's own context as it was. */
  void call(CuFunction function, long... arguments) {
    callUnless(List.of(), function, arguments);
  }

  /** As {@link #call}, but does not throw for the {@code expected} failures. */
  void callUnless(List<CuConstant> expected, CuFunction function, long... arguments) {
    long status =
        Thread.currentThread().isVirtual()
            ? Handover.to(platformThreads, () -> attempt(function, arguments))
            : attempt(function, arguments);
    if (status != 0 && expected.stream().noneMatch(failure -> failure.value() == status)) {
      cuda.check(function, status);
    }
  }

  private long attempt(CuFunction function, long... arguments) {
    cuda.call(CTX_PUSH_CURRENT, handle());
    try {
      return cuda.attempt(function, arguments);
    } finally {
      NativeLibrary.output(popped -> cuda.call(CTX_POP_CURRENT, popped));
    }
  }

  private long retain(long device, String name) {
    try {
      return NativeLibrary.output(cell -> cuda.call(DEVICE_PRIMARY_CTX_RETAIN, cell, device));
    } catch (DeviceException | MemoryLimitException failure) {
      throw new DeviceException(
          name + " cannot be opened, and may be busy: " + failure.getMessage());
    }
  }

  /** As many as there are carriers by default. They start on demand, and end when idle. */
  private static Executor newPlatformThreads() {
    int count = Runtime.getRuntime().availableProcessors();
    ThreadPoolExecutor threads =
        new ThreadPoolExecutor(
            count,
            count,
            IDLE_SECONDS,
            TimeUnit.SECONDS,
            new LinkedBlockingQueue<>(),
            Thread.ofPlatform()
                .name("fuselage-cuda")
                .daemon()
                .inheritInheritableThreadLocals(false)
                .factory());
    threads.allowCoreThreadTimeOut(true);
    return threads;
  }
}
