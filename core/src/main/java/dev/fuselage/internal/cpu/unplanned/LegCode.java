package dev.fuselage.internal.cpu.unplanned;

/** Code for the legs of some parts. Any number of threads may run it at once. */
@FunctionalInterface
interface LegCode {
  void run(Leg leg, Call call);
}
