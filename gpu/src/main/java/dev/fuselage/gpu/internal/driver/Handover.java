package dev.fuselage.gpu.internal.driver;

import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.function.Supplier;

/** Has another thread make a native call. */
public final class Handover {
  private Handover() {}

  /** Waits through any interrupt, as the call may use memory that its caller then frees. */
  public static <T> T to(Executor thread, Supplier<T> call) {
    try {
      return CompletableFuture.supplyAsync(call, thread).join();
    } catch (CompletionException wrapped) {
      throw wrapped.getCause() instanceof RuntimeException cause ? cause : wrapped;
    }
  }
}
