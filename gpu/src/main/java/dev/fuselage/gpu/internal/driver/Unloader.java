package dev.fuselage.gpu.internal.driver;

import java.lang.ref.Cleaner;

/** Frees a driver's objects once the Java objects that stand for them are unreachable. */
public final class Unloader {
  private static final Cleaner CLEANER = Cleaner.create();

  private Unloader() {}

  public static void whenUnreachable(Object owner, Runnable unload) {
    CLEANER.register(owner, unload);
  }
}
