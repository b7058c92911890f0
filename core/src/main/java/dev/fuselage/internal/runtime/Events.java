package dev.fuselage.internal.runtime;

import java.util.function.Supplier;
import jdk.jfr.Category;
import jdk.jfr.Description;
import jdk.jfr.Event;
import jdk.jfr.FlightRecorder;
import jdk.jfr.Label;
import jdk.jfr.Name;
import org.jspecify.annotations.Nullable;

/** Records kernels with the JDK Flight Recorder. Its classes load only once it is in use. */
public final class Events {
  private static final boolean HAS_RECORDER = ModuleLayer.boot().findModule("jdk.jfr").isPresent();

  private Events() {}

  /** Gives what {@code compiler} makes, and records the time that it takes. */
  public static <T> T compiling(String target, Supplier<T> compiler) {
    return mayRecord() ? Compile.around(target, compiler) : compiler.get();
  }

  static void run(Backend backend, Backend.Executable kernel, @Nullable Binding[] slots) {
    if (mayRecord()) {
      Run.around(backend, () -> kernel.run(slots), kernel::summary);
    } else {
      kernel.run(slots);
    }
  }

  public static void run(Backend backend, UnplannedLoop.Run loop) {
    if (mayRecord()) {
      Run.around(backend, loop::execute, loop::summary);
    } else {
      loop.execute();
    }
  }

  private static boolean mayRecord() {
    return HAS_RECORDER && FlightRecorder.isInitialized();
  }

  @Name("dev.fuselage.KernelCompile")
  @Label("Kernel Compile")
  @Category("Fuselage")
  private static final class Compile extends Event {
    @SuppressWarnings("unused") // the recorder reads it
    @Label("Target")
    String target = "";

    static <T> T around(String target, Supplier<T> compiler) {
      Compile event = new Compile();
      event.target = target;
      event.begin();
      T compiled = compiler.get();
      event.commit();
      return compiled;
    }
  }

  @Name("dev.fuselage.KernelRun")
  @Label("Kernel Run")
  @Description("On a GPU, the time to queue the kernel")
  @Category("Fuselage")
  private static final class Run extends Event {
    @SuppressWarnings("unused") // the recorder reads it
    @Label("Device")
    String device = "";

    @SuppressWarnings("unused") // the recorder reads it
    @Label("Kernel")
    String kernel = "";

    static void around(Backend backend, Runnable kernel, Supplier<String> summary) {
      Run event = new Run();
      event.begin();
      kernel.run();
      event.end();
      if (event.shouldCommit()) {
        event.device = backend.toString();
        event.kernel = summary.get();
        event.commit();
      }
    }
  }
}
