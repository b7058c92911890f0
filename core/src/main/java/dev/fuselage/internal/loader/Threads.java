package dev.fuselage.internal.loader;

/** Threads that take nothing from whichever application's thread happens to make them. */
public final class Threads {
  private Threads() {}

  /** A thread that is never started, and may stand in a static field. */
  public static Thread idle() {
    return Thread.ofPlatform()
        .name("never started")
        .group(rootGroup())
        .inheritInheritableThreadLocals(false) // nor, with them, the context class loader
        .unstarted(Thread::yield);
  }

  /** The caller's own group may be of an application's class. */
  public static ThreadGroup rootGroup() {
    ThreadGroup group = Thread.currentThread().getThreadGroup();
    while (group.getParent() != null) {
      group = group.getParent();
    }
    return group;
  }
}
