package dev.fuselage.internal.graph;

import dev.fuselage.internal.memory.Buffer;
import dev.fuselage.internal.memory.Element;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.memory.Threshold;
import java.lang.invoke.ConstantBootstraps;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * A run of elements whose values never change. Only the way to get them does: evaluation replaces a
 * recipe with stored elements, which frees the graph behind it, and a write in place replaces those
 * with a record of what it overwrote. Nodes compare by identity.
 */
public final class Node {
  private static final long SMALL = Threshold.SMALL.value();
  private static final long MIDDLING = Threshold.MIDDLING.value();

  /** For constructors, where a volatile write would cost each small operation a fence. */
  private static final VarHandle DEFINITION =
      ConstantBootstraps.fieldVarHandle(
          MethodHandles.lookup(), "definition", VarHandle.class, Node.class, Definition.class);

  private static final AtomicLong ARGUMENTS = new AtomicLong();

  private final Element element;
  private final long size;
  private final long newestArgument;
  private final boolean repeatable;
  private final boolean mayFail;
  private final boolean quick;
  private final int depth;
  private volatile boolean superseded;
  private volatile Definition definition;

  /** An upper bound that counts a shared input many times, until {@link #measureKeptBytes}. */
  private long keptBytes;

  private boolean computedBefore;
  private int looks;
  private volatile boolean mayHaveReaders;
  private @Nullable String note;
  private @Nullable Runnable afterComputing;

  @SuppressWarnings("NullAway.Init")
  public Node(Element element, long size, Definition definition) {
    this.element = element;
    this.size = size;
    DEFINITION.set(this, definition);
    long newest = definition instanceof Definition.Argument ? ARGUMENTS.incrementAndGet() : 0;
    boolean anyEffect = definition.hasEffect();
    boolean allRepeatable = !anyEffect;
    boolean allQuick =
        size < MIDDLING
            && !(definition instanceof Definition.Map map && map.function().loops())
            && !(definition instanceof Definition.Call call
                && call.algorithm() instanceof Iteration);
    int deepest = 0;
    long kept = 0;
    List<View> reads = definition.reads();
    for (int i = 0; i < reads.size(); i++) {
      Node input = reads.get(i).node();
      newest = Math.max(newest, input.newestArgument);
      allRepeatable &= input.isRepeatable();
      anyEffect |= input.mayFail();
      allQuick &= reads.get(i).layout().size() < MIDDLING && (input.quick || input.depth() == 0);
      deepest = Math.max(deepest, input.depth());
      kept = Math.min(kept + input.keptBytes(), Long.MAX_VALUE / 2);
    }
    this.newestArgument = newest;
    this.repeatable = allRepeatable;
    this.depth = deepest + 1;
    this.keptBytes = kept;
    this.mayFail = anyEffect;
    this.quick = allQuick;
  }

  @SuppressWarnings("NullAway.Init")
  private Node(Element element, long size, Buffer buffer) {
    this.element = element;
    this.size = size;
    this.newestArgument = 0;
    this.repeatable = true;
    this.mayFail = false;
    this.quick = true;
    this.depth = 1;
    DEFINITION.set(this, (Definition) new Definition.Stored(buffer));
  }

  /** The node that is the whole of {@code buffer}. */
  public static Node stored(Element element, long size, Buffer buffer) {
    return new Node(element, size, buffer);
  }

  public Element element() {
    return element;
  }

  public long size() {
    return size;
  }

  public long byteSize() {
    return size * element.byteSize();
  }

  /** May change between two calls, so a planner reads it once. */
  public Definition definition() {
    return definition;
  }

  /** Whether its elements are in memory, now or before a write. */
  public boolean isEvaluated() {
    Definition now = definition;
    return now instanceof Definition.Stored || now instanceof Definition.Overwritten;
  }

  /** Whether it depends on an argument of a function that is being traced. */
  public boolean isSymbolic() {
    return newestArgument > 0;
  }

  /** Whether it may depend on this argument, or on one that was made later. */
  public boolean mayDependOn(Node argument) {
    return newestArgument >= argument.newestArgument;
  }

  /** A node like this one, of {@code count} elements that come about in another way. */
  public Node redefined(long count, Definition other) {
    Node node = new Node(element, count, other);
    node.superseded = superseded;
    node.note = note;
    node.markRead();
    return node;
  }

  /**
   * Whether it makes no difference when it is evaluated: it cannot fail, and reads no wrapped
   * memory.
   */
  public boolean isRepeatable() {
    Definition now = definition;
    return now instanceof Definition.Stored stored
        ? !stored.buffer().isForeign()
        : repeatable && !(now instanceof Definition.Overwritten);
  }

  /** Whether evaluating it may still fail. */
  public boolean mayFail() {
    return mayFail && !isEvaluated();
  }

  /**
   * Whether it is small and lazy, and can be evaluated early at little cost and to no other effect.
   */
  public boolean isQuickToEvaluate() {
    return size <= SMALL && quick && repeatable && !isSymbolic();
  }

  /**
   * Whether it is a version of an array that has a newer one, and so is unlikely to be wanted
   * again.
   */
  public boolean isSuperseded() {
    return superseded;
  }

  public void markSuperseded() {
    superseded = true;
  }

  /** The longest chain of pending operations that ends here, or somewhat more. */
  public int depth() {
    return definition instanceof Definition.Source ? 0 : depth;
  }

  /** A view of one field of all the elements, which have this shape. */
  public View field(int index, long[] shape) {
    Element.Field field = element.fields().get(index);
    return new View(
        this, field.type(), Layout.dense(shape, element.byteSize()).shifted(field.offset()));
  }

  /** A view of each field of all the elements, which have this shape. */
  public List<View> fields(long[] shape) {
    List<View> views = new ArrayList<>();
    for (int i = 0; i < element.fields().size(); i++) {
      views.add(field(i, shape));
    }
    return views;
  }

  /** Records the result of an evaluation, unless another thread's came first. */
  public synchronized void publish(Buffer buffer) {
    if (!isEvaluated()) {
      definition = new Definition.Stored(buffer);
    }
  }

  /** Says where the elements are from now on; the caller holds the old buffer's write lock. */
  public void relocate(Definition.Source source) {
    definition = source;
  }

  /** Whether an earlier evaluation computed it on the way to something else, without storing it. */
  public boolean wasComputedBefore() {
    return computedBefore;
  }

  public void markComputed() {
    computedBefore = true; // a hint, so a lost update does no harm
    Runnable check = afterComputing;
    if (check != null) {
      afterComputing = null;
      check.run();
    }
  }

  /** Has a check run once it has been computed. In a race the check may run twice, or never. */
  public void checkAfterComputing(Runnable check) {
    afterComputing = check;
  }

  /** Counts one more read of some elements while it is lazy, and gives the count. */
  public int countLook() {
    return ++looks; // a hint too
  }

  public void forgetLooks() {
    looks = 0;
  }

  /** Whether an expression has been built on it, so that a write must preserve its elements. */
  public boolean mayHaveReaders() {
    return mayHaveReaders;
  }

  public void markRead() {
    if (!mayHaveReaders) {
      mayHaveReaders = true;
    }
  }

  /** What an explanation should say of how it was computed, such as the reason for a fallback. */
  public @Nullable String note() {
    return note;
  }

  public void setNote(String note) {
    this.note = note;
  }

  /** At least the heap that this node keeps alive. */
  public long keptBytes() {
    Definition now = definition;
    return now instanceof Definition.Stored stored
        ? stored.buffer().heapBytes()
        : now instanceof Definition.Overwritten ? 0 : keptBytes;
  }

  /** Walks the graph to make {@link #keptBytes} exact. */
  public long measureKeptBytes() {
    long total = 0;
    for (Node node : new Graph(List.of(this)).nodes()) {
      total += node.isEvaluated() ? node.keptBytes() : 0;
    }
    keptBytes = total;
    return total;
  }
}
