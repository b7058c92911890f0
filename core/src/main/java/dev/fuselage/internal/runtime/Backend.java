package dev.fuselage.internal.runtime;

import dev.fuselage.internal.graph.Graph;
import dev.fuselage.internal.graph.Node;
import dev.fuselage.internal.memory.Allocator;
import dev.fuselage.internal.memory.Buffer;
import dev.fuselage.internal.memory.DeviceMemory;
import dev.fuselage.internal.memory.Element;
import dev.fuselage.internal.plan.Kernel;
import dev.fuselage.internal.plan.Planner;
import dev.fuselage.internal.plan.Schedule;
import dev.fuselage.internal.scalar.ScalarFunction;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Compiles and runs kernels on one device. Implementations are thread-safe. */
public interface Backend {

  /** The kernels that store {@code roots}; see {@link Planner#plan}. */
  default Schedule plan(Graph graph, List<Node> roots, boolean inPlace) {
    return Planner.plan(graph, roots, inPlace, Planner.LONGEST_UNROLLED_AXIS);
  }

  /** Runs some work, and returns once the kernels that it ran are at their full speed. */
  default void warmUp(Runnable work) {
    work.run();
  }

  /** Does all the work that needs no memory, so that the kernel can then run many times. */
  Executable prepare(Kernel kernel);

  /**
   * The memory that its kernels work on, or null for the host's. All their slots are bound there.
   */
  default DeviceMemory.@Nullable Space memory() {
    return null;
  }

  /** Room in its memory for {@code count} elements that hold anything, with zeros as padding. */
  default Buffer allocate(Element element, long count) {
    DeviceMemory.Space space = memory();
    return space == null
        ? Allocator.allocate(element, count)
        : Buffer.onDevice(
            space.allocate(count * element.byteSize(), element.hasPadding()), element.carrier());
  }

  /**
   * Runs some work without waiting to learn whether each of its kernels failed. A failure stops
   * those after it, and is thrown at the end, or by {@link #finish}.
   */
  default void checkAtEnd(Runnable work) {
    work.run();
  }

  /** Waits for the kernels that have been run, if running one only queues it. */
  default void finish() {}

  /** What it runs small and middling work with, or null if it plans everything. */
  default @Nullable ShortLoops shortLoops() {
    return null;
  }

  /**
   * Prepares a function with no results for running at the indices of small shapes, without the
   * planner; null if this back end plans every loop.
   *
   * @param rank how many of its first parameters are indices, at most 3. The others are scalars.
   */
  default @Nullable UnplannedLoop prepareLoop(ScalarFunction function, int rank) {
    return null;
  }

  /** A prepared kernel. Any number of threads may run it at once. */
  interface Executable {

    /**
     * Runs on the memory of the schedule's slots, which are bound wherever the kernel needs one.
     */
    void run(@Nullable Binding[] slots);

    /** A few words on how it runs. */
    String summary();

    /** The code generated for it. */
    String source();
  }
}
