package dev.fuselage.internal.plan;

import dev.fuselage.internal.graph.Definition;
import dev.fuselage.internal.graph.Node;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** A kernel that is being planned: its loop, and the nodes that it stores. */
final class KernelDraft {
  /** Bounds a kernel's instructions and arguments, and with them the depth of inlining. */
  private static final int MAX_WEIGHT = 512;

  private static final int MAX_MEMBERS = 16;

  /** With its outputs, these fit the 128 arguments that OpenCL promises a kernel. */
  private static final int MAX_ARRAYS = 100;

  final int level;
  final long[] shape;

  /** Whether unrelated nodes of the same level and shape may join it. */
  final boolean shared;

  /** Whether its members are reductions whose operands must keep their order. */
  final boolean ordered;

  final List<Member> members = new ArrayList<>();

  /** The nodes that it reads, of those that would take memory. */
  final Set<Node> arrays = new HashSet<>();

  private long reducedAxes;
  private boolean reduces;
  private int weight;

  /** Something that a draft stores. */
  sealed interface Member {
    Node node();
  }

  /** All of a node. */
  record Whole(Node node) implements Member {}

  /** Some values, at given places in a node. */
  record Part(Node node, Definition.Piece piece) implements Member {}

  KernelDraft(int level, long[] shape, boolean shared, boolean ordered) {
    this.ordered = ordered;
    this.level = level;
    this.shape = shape;
    this.shared = shared;
  }

  boolean hasRoomFor(int moreWeight) {
    return weight + moreWeight <= MAX_WEIGHT && arrays.size() < MAX_ARRAYS;
  }

  void addWeight(int moreWeight) {
    weight += moreWeight;
  }

  /** Whether a sibling should join, given that its operands will need room too. */
  boolean welcomesSibling() {
    return members.size() < MAX_MEMBERS && hasRoomFor(MAX_WEIGHT / 2);
  }

  /** Makes this loop reduce along {@code axes}, unless it already reduces along others. */
  boolean tryToReduce(long axes) {
    if (reduces && reducedAxes != axes) {
      return false;
    }
    reduces = true;
    reducedAxes = axes;
    return true;
  }
}
