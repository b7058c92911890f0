package dev.fuselage.spark.internal.job;

import dev.fuselage.Device;
import java.util.function.Supplier;
import org.apache.spark.TaskContext;

/** Keeps an executor's kernels to the cores that Spark gave their task. */
public final class TaskCores {
  private TaskCores() {}

  @SuppressWarnings("deprecation") // its successor came with Spark 4.3
  public static <T> T call(Supplier<T> work) {
    TaskContext task = TaskContext.get();
    return task == null
        ? work.get()
        : Device.current().withThreads(Math.max(1, task.cpus())).call(work);
  }
}
