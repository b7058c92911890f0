package dev.fuselage;

import dev.fuselage.internal.array.DeviceHandle;
import dev.fuselage.type.StructType;
import java.util.List;
import java.util.SequencedMap;
import java.util.function.Supplier;

/**
 * Where arrays are evaluated, and with which options. A device is an immutable value.
 *
 * {@snippet :
 * Device oneCore = Device.cpu().withThreads(1);
 * NdArray squares = oneCore.call(() -> Nd.arange(1000).square());
 * assert squares.device().equals(oneCore);
 * }
 */
public sealed interface Device permits DeviceHandle {

  /** When the CPU uses vector instructions. Results have the same bits in every case. */
  enum Simd {
    /** Once the JIT has made a kernel's vector code quicker than its scalar code. */
    AUTO,
    /** From the first element, which is slow until the JIT has compiled it. */
    ALWAYS,
    /** Not at all. */
    NEVER
  }

  /** The CPU, with the options of {@code FUSELAGE_THREADS} and {@code FUSELAGE_SIMD}. */
  static Device cpu() {
    return DeviceHandle.named("cpu");
  }

  /**
   * The device called {@code cpu}, {@code opencl} or {@code cuda}, with {@code :N} for one of
   * several.
   *
   * @throws IllegalArgumentException if there is none, saying what it would take
   */
  static Device named(String name) {
    return DeviceHandle.named(name);
  }

  /** The device of the innermost {@link #run} or {@link #call}, or else {@code FUSELAGE_DEVICE}. */
  static Device current() {
    return DeviceHandle.current();
  }

  /**
   * Every device that can be used here, the CPU first. No GPU is opened for this, so one that
   * another process holds for itself is listed, and throws at its first use.
   */
  static List<Device> available() {
    return DeviceHandle.available();
  }

  /**
   * For each kind of device that is missing and each device that is broken, by name, the reason.
   */
  static SequencedMap<String, String> unavailable() {
    return DeviceHandle.unavailable();
  }

  /** The name that {@link #named} takes. */
  String name();

  /** What the hardware is, and the options in force. */
  String description();

  /** This device, using at most {@code threads} CPU threads for one kernel. */
  Device withThreads(int threads);

  /** This device, with another choice of when CPU kernels use SIMD. */
  Device withSimd(Simd simd);

  /**
   * This device, leaving even small work lazy. The CPU otherwise computes a few stored elements at
   * the call, so that there is nothing left to explain. The results are the same.
   *
   * {@snippet :
   * NdArray sample = Nd.array(new double[] {1, 2, 3});
   * Plan plan = Device.cpu().alwaysLazy().call(() -> sample.exp().sum().explain());
   * assert plan.kernelCount() == 1;
   * }
   */
  default Device alwaysLazy() {
    // A default, because the compatibility check refuses a new abstract method even here.
    return ((DeviceHandle) this).withNothingAtTheCall();
  }

  /**
   * The layout that this device's compiler gives a plain C struct of these fields. A GPU is asked
   * by running a small kernel; the CPU follows the platform's C rules.
   */
  DeviceLayout layoutOf(StructType type);

  /**
   * Waits for all the work that has been queued. On a GPU, evaluating an array only queues its
   * kernels. Reading it waits by itself, so this is for timing, and for sharing memory with other
   * libraries.
   */
  void finish();

  /** Runs {@code action}; the arrays that it builds on this thread remember this device. */
  default void run(Runnable action) {
    call(
        () -> {
          action.run();
          return this;
        });
  }

  /** As {@link #run}, for an action with a result. */
  <T> T call(Supplier<T> action);
}
