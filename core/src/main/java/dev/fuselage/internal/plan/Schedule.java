package dev.fuselage.internal.plan;

import dev.fuselage.internal.graph.Node;
import java.util.List;

/** Kernels in the order in which they run, and the numbered memory that they read and write. */
public record Schedule(List<Slot> slots, List<Kernel> kernels) {

  /** What becomes of a slot's memory. */
  public enum Role {
    /** It exists before the first kernel. */
    SOURCE,
    /** It is one of the results asked for. */
    RESULT,
    /** It is likely to be wanted again, so its node keeps it. */
    KEPT,
    /** It is reused as soon as the last kernel that reads it is done. */
    TEMPORARY
  }

  /** The memory of one node. */
  public record Slot(Node node, Role role) {}
}
