package dev.fuselage.internal.plan;

import dev.fuselage.internal.graph.Definition;
import dev.fuselage.internal.graph.Graph;
import dev.fuselage.internal.graph.Node;
import dev.fuselage.internal.graph.View;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.memory.Threshold;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Decides which nodes are stored, and in which kernel. It visits readers before what they read, so
 * that on reaching an element-wise node it knows every loop and index at which that node is wanted.
 * The node is inlined in them all, unless that is impossible or repeats too much work.
 */
final class Placement {
  /** Storing an element and loading it again, in additions. */
  private static final int STORE_COST = 12;

  /** Work that is worth storing once a second evaluation needs it. */
  private static final int REPEATED_COST = 24;

  private static final long MODEST_BYTES = Threshold.MODEST_BYTES.value();

  private static final long SMALL_BYTES = Threshold.KEPT_BYTES.value();

  private final Graph graph;
  private final Map<Node, Estimate> estimates;
  private final Set<Node> roots;
  private final List<KernelDraft> drafts = new ArrayList<>();
  private final Map<Node, Set<Use>> uses = new IdentityHashMap<>();
  private final Set<Node> readAsMemory = new HashSet<>();
  private final Set<Node> readByNewWork = new HashSet<>();
  private final Map<Node, KernelDraft> homes = new IdentityHashMap<>();

  /** A loop wants these elements of a node. */
  private record Use(KernelDraft draft, Layout positions) {}

  private Placement(Graph graph, List<Node> roots, Map<Node, Estimate> estimates) {
    this.graph = graph;
    this.estimates = estimates;
    this.roots = new HashSet<>(roots);
  }

  static Placement of(Graph graph, List<Node> roots, Map<Node, Estimate> estimates) {
    Placement placement = new Placement(graph, roots, estimates);
    for (Node node : graph.nodes().reversed()) {
      placement.place(node);
    }
    return placement;
  }

  /** The drafts, each after those that it reads from. */
  List<KernelDraft> drafts() {
    // Within a level, only drafts that are not shared can feed others, and they were made last
    // first.
    List<KernelDraft> ordered = new ArrayList<>(drafts.reversed());
    ordered.sort(Comparator.comparingInt(draft -> 2 * draft.level + (draft.shared ? 1 : 0)));
    return ordered;
  }

  /** Whether a loop computes this node's elements itself, instead of reading them. */
  boolean isInlined(Node node, KernelDraft draft) {
    return homes.getOrDefault(node, draft) == draft;
  }

  Schedule.Role roleOf(Node node) {
    if (roots.contains(node)) {
      return Schedule.Role.RESULT;
    }
    boolean keep = node.byteSize() <= SMALL_BYTES || node.wasComputedBefore();
    return switch (graph.definitionOf(node)) {
      case Definition.Constant _, Definition.Positions _, Definition.Map _, Definition.Reduce _ ->
          keep ? Schedule.Role.KEPT : Schedule.Role.TEMPORARY;
      case Definition.Source _ -> Schedule.Role.SOURCE;
      default -> node.isSuperseded() && !keep ? Schedule.Role.TEMPORARY : Schedule.Role.KEPT;
    };
  }

  private void place(Node node) {
    Definition definition = graph.definitionOf(node);
    if (!node.wasComputedBefore()) {
      definition.reads().forEach(view -> readByNewWork.add(view.node()));
    }
    switch (definition) {
      case Definition.Map map -> placeMap(node, map);
      case Definition.Constant _, Definition.Positions _ -> {
        if (roots.contains(node) || readAsMemory.contains(node)) {
          homes.put(node, ownDraft(new KernelDraft.Whole(node), new long[] {node.size()}));
        }
      }
      case Definition.Source _ -> {}
      case Definition.Reduce reduce -> {
        reduce.tables().forEach(table -> readAsMemory.add(table.node()));
        if (reduce.tables().isEmpty() && reduce.fold().combiner().associative()) {
          want(reduce.operands(), sharedDraft(node, shapeOf(reduce.operands()), reduce));
        } else {
          placeAlone(new KernelDraft.Whole(node), reduce.operands());
        }
      }
      case Definition.Scan scan -> {
        scan.tables().forEach(table -> readAsMemory.add(table.node()));
        placeAlone(new KernelDraft.Whole(node), scan.operands());
      }
      case Definition.Filter _ -> placeAlone(new KernelDraft.Whole(node), definition.reads());
      case Definition.Scatter scatter -> {
        List<View> reads = scatter.reads();
        placeAlone(
            new KernelDraft.Whole(node), reads.subList(scatter.initial().size(), reads.size()));
        if (!scatter.initial().isEmpty()) {
          fillFirst(node, scatter.initial());
        }
      }
      case Definition.AddAt adds -> {
        adds.tables().forEach(table -> readAsMemory.add(table.node()));
        want(adds.operands(), ownDraft(new KernelDraft.Whole(node), adds.space().shape()));
        fillFirst(node, List.of(adds.zeros()));
      }
      case Definition.Assemble assemble -> {
        for (Definition.Piece piece : assemble.pieces().reversed()) {
          placeAlone(new KernelDraft.Part(node, piece), piece.values());
        }
      }
      case Definition.Call call -> {
        ownDraft(new KernelDraft.Whole(node), new long[] {node.size()});
        call.reads().forEach(view -> readAsMemory.add(view.node()));
      }
    }
  }

  private void fillFirst(Node node, List<View> initial) {
    List<Layout> places =
        node.element().places(Layout.dense(shapeOf(initial), node.element().byteSize()));
    placeAlone(new KernelDraft.Part(node, new Definition.Piece(initial, places)), initial);
  }

  private void placeAlone(KernelDraft.Member member, List<View> operands) {
    want(operands, ownDraft(member, shapeOf(operands)));
  }

  private void placeMap(Node node, Definition.Map map) {
    map.tables().forEach(table -> readAsMemory.add(table.node()));
    Set<Use> wanted = uses.getOrDefault(node, Set.of());
    boolean mustStore = roots.contains(node) || readAsMemory.contains(node);
    if (!mustStore && !isWorthStoring(node, wanted) && inline(node, map, wanted)) {
      return;
    }
    KernelDraft home = hostFor(node, map, wanted);
    if (home != null && inline(node, map, Set.of(new Use(home, Layout.dense(home.shape, 1))))) {
      home.members.add(new KernelDraft.Whole(node));
    } else {
      long[] shape = map.space().shape();
      boolean nothingWaits = wanted.isEmpty() && !readAsMemory.contains(node);
      home =
          nothingWaits
              ? sharedDraft(node, shape, null)
              : ownDraft(new KernelDraft.Whole(node), shape);
      home.addWeight(weightOf(map));
      want(map.operands(), home);
    }
    homes.put(node, home);
  }

  private boolean isWorthStoring(Node node, Set<Use> wanted) {
    Estimate estimate = estimateOf(node);
    double evaluations = 0;
    for (Use use : wanted) {
      evaluations += use.positions().size();
    }
    double repeats = evaluations / Math.max(node.size(), 1) - 1;
    // A broadcast or generated array may be far larger than all the memory that the program holds.
    boolean affordable =
        node.byteSize() <= Math.max(MODEST_BYTES, 2 * estimate.footprint())
            || (repeats >= 8 && node.byteSize() <= Threshold.AFFORDABLE_BYTES.value());
    // Otherwise a loop that looks at each step's result would recompute all the steps before.
    boolean wantedAgain =
        node.wasComputedBefore()
            && readByNewWork.contains(node)
            && repeats > -0.5
            && estimate.cost() >= REPEATED_COST;
    return affordable && (wantedAgain || repeats * estimate.cost() > STORE_COST);
  }

  /** Passes the uses of a map on to its operands, unless strides or a kernel's size forbid it. */
  private boolean inline(Node node, Definition.Map map, Set<Use> wanted) {
    Map<KernelDraft, Integer> added = new IdentityHashMap<>();
    List<List<View>> operands = new ArrayList<>();
    for (Use use : wanted) {
      List<View> views = Inlining.operandsAt(map, use.positions());
      if (views == null
          || !use.draft().hasRoomFor(added.merge(use.draft(), weightOf(map), Integer::sum))) {
        return false;
      }
      operands.add(views);
    }
    Iterator<List<View>> next = operands.iterator();
    for (Use use : wanted) {
      use.draft().addWeight(weightOf(map));
      use.draft().arrays.remove(node);
      want(next.next(), use.draft());
    }
    return true;
  }

  /**
   * A loop that computes all of the node in order anyway, and that runs before its other readers.
   */
  private @Nullable KernelDraft hostFor(Node node, Definition.Map map, Set<Use> wanted) {
    if (wanted.isEmpty() || readAsMemory.contains(node)) {
      return null;
    }
    Use first = Collections.min(wanted, Comparator.comparingInt(use -> use.draft().level));
    for (Use use : wanted) {
      if (!use.equals(first) && use.draft().level == first.draft().level) {
        return null;
      }
    }
    Layout positions = first.positions();
    boolean coversNode =
        positions.isDense(1) && positions.offset() == 0 && positions.size() == map.space().size();
    return coversNode && storesWholeNodes(first.draft()) ? first.draft() : null;
  }

  private boolean storesWholeNodes(KernelDraft draft) {
    return (draft.shared && !draft.ordered)
        || (draft.members.getFirst() instanceof KernelDraft.Whole(Node node)
            && graph.definitionOf(node) instanceof Definition.Map);
  }

  private void want(List<View> operands, KernelDraft draft) {
    for (View view : operands) {
      Definition definition = graph.definitionOf(view.node());
      if (!(definition instanceof Definition.Constant
          || definition instanceof Definition.Positions)) {
        draft.arrays.add(view.node());
      }
      if (view.field() < 0) {
        readAsMemory.add(view.node());
      } else if (definition instanceof Definition.Map) {
        uses.computeIfAbsent(view.node(), node -> new LinkedHashSet<>())
            .add(new Use(draft, Inlining.positions(view)));
      }
    }
  }

  /** Puts a node in the loop of its siblings: those of the same level and shape. */
  private KernelDraft sharedDraft(Node node, long[] shape, Definition.@Nullable Reduce reduce) {
    int level = estimateOf(node).level();
    boolean ordered = reduce != null && !reduce.fold().combiner().commutes();
    KernelDraft found = null;
    // Siblings are built close together, and a search of every draft would take quadratic time.
    for (int i = drafts.size() - 1; found == null && i >= Math.max(0, drafts.size() - 64); i--) {
      KernelDraft draft = drafts.get(i);
      boolean fits =
          draft.shared
              && draft.ordered == ordered
              && draft.level == level
              && Arrays.equals(draft.shape, shape)
              && draft.welcomesSibling();
      found = fits && (reduce == null || draft.tryToReduce(reduce.axes())) ? draft : null;
    }
    if (found == null) {
      found = new KernelDraft(level, shape, true, ordered);
      drafts.add(found);
      if (reduce != null) {
        found.tryToReduce(reduce.axes());
      }
    }
    found.members.add(new KernelDraft.Whole(node));
    return found;
  }

  private KernelDraft ownDraft(KernelDraft.Member member, long[] shape) {
    KernelDraft draft = new KernelDraft(estimateOf(member.node()).level(), shape, false, false);
    draft.members.add(member);
    drafts.add(draft);
    return draft;
  }

  private Estimate estimateOf(Node node) {
    return Objects.requireNonNull(estimates.get(node));
  }

  private static int weightOf(Definition.Map map) {
    return Math.max(map.function().instructions().size(), map.operands().size());
  }

  private static long[] shapeOf(List<View> operands) {
    return operands.getFirst().layout().shape();
  }
}
