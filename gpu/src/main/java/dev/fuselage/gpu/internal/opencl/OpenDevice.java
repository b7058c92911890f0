package dev.fuselage.gpu.internal.opencl;

import static dev.fuselage.gpu.internal.opencl.ClFunction.*;

import dev.fuselage.error.DeviceException;
import dev.fuselage.error.MemoryLimitException;
import dev.fuselage.gpu.internal.driver.Capabilities;
import dev.fuselage.gpu.internal.driver.ForeignCompilers;
import dev.fuselage.gpu.internal.driver.LaunchLimits;
import java.lang.foreign.Arena;
import java.lang.foreign.ValueLayout;
import java.time.Duration;

/** A device that is in use: its context and its in-order queue, which last until the JVM exits. */
record OpenDevice(OpenCl cl, long id, long context, long queue, LaunchLimits limits) {
  private static final Duration EXIT_PATIENCE = Duration.ofSeconds(5);

  static OpenDevice open(OpenCl cl, long id, Capabilities device) {
    try {
      OpenDevice opened = ForeignCompilers.run(() -> create(cl, id, device.limits()));
      opened.awaitExit();
      return opened;
    } catch (DeviceException | MemoryLimitException failure) {
      throw new DeviceException(
          device.name() + " cannot be opened, and may be busy: " + failure.getMessage());
    }
  }

  void finish() {
    cl.call(FINISH, queue);
  }

  private void awaitExit() {
    Thread hook =
        Thread.ofPlatform().inheritInheritableThreadLocals(false).unstarted(this::finishBeforeExit);
    try {
      Runtime.getRuntime().addShutdownHook(hook);
    } catch (IllegalStateException _) {
      // Its first user is itself a shutdown hook, for which the JVM waits.
    }
  }

  private static OpenDevice create(OpenCl cl, long id, LaunchLimits limits) {
    try (Arena arena = Arena.ofConfined()) {
      long ids = arena.allocateFrom(ValueLayout.JAVA_LONG, id).address();
      long context = cl.create(CREATE_CONTEXT, 0, 1, ids, 0, 0);
      try {
        long queue = cl.create(CREATE_COMMAND_QUEUE, context, id, 0);
        return new OpenDevice(cl, id, context, queue, limits);
      } catch (RuntimeException failure) {
        cl.attempt(RELEASE_CONTEXT, context);
        throw failure;
      }
    }
  }

  /**
   * A driver whose threads are still compiling crashes when the process tears down its libraries.
   */
  private void finishBeforeExit() {
    try {
      Thread.ofPlatform().daemon().start(this::finish).join(EXIT_PATIENCE);
    } catch (InterruptedException interrupted) {
      Thread.currentThread().interrupt();
    }
  }
}
