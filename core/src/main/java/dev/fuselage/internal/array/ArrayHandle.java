package dev.fuselage.internal.array;

import dev.fuselage.Device;
import dev.fuselage.NdArray;
import dev.fuselage.Plan;
import dev.fuselage.internal.graph.Definition;
import dev.fuselage.internal.graph.Node;
import dev.fuselage.internal.graph.View;
import dev.fuselage.internal.memory.Buffer;
import dev.fuselage.internal.memory.Element;
import dev.fuselage.internal.memory.JavaArrays;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.memory.LoopOperands;
import dev.fuselage.internal.memory.Shapes;
import dev.fuselage.internal.runtime.Backend;
import dev.fuselage.internal.runtime.Evaluator;
import dev.fuselage.internal.runtime.GeneratedSources;
import dev.fuselage.internal.storage.Storage;
import dev.fuselage.type.DType;
import dev.fuselage.type.StructType;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** An array: a dtype and a layout in bytes, over a storage that its views share. */
public final class ArrayHandle implements NdArray {
  private final DType dtype;

  /** Null for a struct, which is flattened only if need be. */
  private final @Nullable Element element;

  private final @Nullable DeviceHandle device;
  private final Trait trait;

  /**
   * A selection becomes placed when someone needs its length, and a number when someone needs its
   * storage. That happens once, under the lock, to which a stale read leads.
   */
  private Contents contents;

  private enum Trait {
    WRITABLE,
    READ_ONLY,
    /** A read-only scalar that takes the dtype of the array beside it, as a Python number does. */
    WEAK,
    /** Reads the present version without preserving it, for the span of one write. */
    TRANSIENT
  }

  private sealed interface Contents {}

  private record Placed(Storage storage, Layout layout) implements Contents {}

  private record Uncounted(Selection selection) implements Contents {}

  /** A 0-d constant. Most are an operand once, so they start without a node and a storage. */
  private record Immediate(long bits, int birth) implements Contents {}

  private ArrayHandle(DType dtype, @Nullable DeviceHandle device, Trait trait, Contents contents) {
    this.dtype = dtype;
    this.element = dtype instanceof StructType ? null : DTypes.element(dtype);
    this.device = device;
    this.trait = trait;
    this.contents = contents;
  }

  public static ArrayHandle of(NdArray array) {
    return (ArrayHandle) Objects.requireNonNull(array, "array");
  }

  /** A C-ordered array that takes over {@code buffer}; nobody else may write to it afterwards. */
  public static ArrayHandle owning(DType dtype, long[] shape, Buffer buffer) {
    Shapes.check(shape, dtype.byteSize());
    Element element = Words.isWide(dtype) ? Words.of(dtype).element() : DTypes.element(dtype);
    Node node =
        Node.stored(element, Shapes.size(shape) * (dtype.byteSize() / element.byteSize()), buffer);
    Objects.checkFromIndexSize(0, node.byteSize(), buffer.byteSize());
    return of(dtype, shape, node, DeviceHandle.scoped());
  }

  /** The C-ordered array of a node that no other array holds. */
  static ArrayHandle of(DType dtype, long[] shape, Node node, @Nullable DeviceHandle device) {
    return of(dtype, Storage.of(node), Layout.dense(shape, dtype.byteSize()), device);
  }

  static ArrayHandle of(
      DType dtype, Storage storage, Layout layout, @Nullable DeviceHandle device) {
    return new ArrayHandle(dtype, device, Trait.WRITABLE, new Placed(storage, layout));
  }

  static ArrayHandle of(DType dtype, Selection selection, @Nullable DeviceHandle device) {
    return new ArrayHandle(dtype, device, Trait.WRITABLE, new Uncounted(selection));
  }

  /** The 0-d array of a scalar dtype that has these canonical bits. */
  static ArrayHandle of(DType dtype, long bits, @Nullable DeviceHandle device) {
    return new ArrayHandle(dtype, device, Trait.WRITABLE, new Immediate(bits, Storage.era()));
  }

  @Override
  public DType dtype() {
    return dtype;
  }

  @Override
  public long[] shape() {
    return layout().shape().clone();
  }

  @Override
  public int ndim() {
    return layoutIfPlaced() instanceof Layout layout ? layout.rank() : 1;
  }

  @Override
  public long size() {
    return layout().size();
  }

  @Override
  public NdArray eval() {
    Node node = storage().current();
    if (!node.isEvaluated()) {
      Evaluator.evaluate(List.of(node), backend());
    }
    return this;
  }

  @Override
  public Plan explain() {
    return Reads.explain(List.of(this));
  }

  @Override
  public Device device() {
    return device != null ? device : DeviceHandle.byDefault();
  }

  @Override
  public NdArray on(Device other) {
    return new ArrayHandle(
        dtype, (DeviceHandle) Objects.requireNonNull(other, "device"), trait, placed());
  }

  /** Where the elements lie in the storage. For a selection this counts them first. */
  public Layout layout() {
    return layoutIfPlaced() instanceof Layout layout ? layout : place().layout();
  }

  /** Other elements of the same storage. */
  public ArrayHandle view(Layout layout) {
    return view(dtype, layout);
  }

  /** Bytes of the same storage as elements of another dtype. */
  public ArrayHandle view(DType as, Layout layout) {
    Shapes.check(layout.shape(), as.byteSize());
    long byteSize = storage().current().byteSize();
    if (layout.size() > 0 && (layout.lowest() < 0 || layout.highest() > byteSize - as.byteSize())) {
      throw new IllegalArgumentException(
          "a " + as + " view " + layout + " does not fit in " + byteSize + " bytes");
    }
    return new ArrayHandle(
        as, device, trait == Trait.WEAK ? Trait.READ_ONLY : trait, new Placed(storage(), layout));
  }

  /** This view, refusing writes, as do the views made from it. */
  public ArrayHandle readOnly() {
    return trait == Trait.WRITABLE ? with(Trait.READ_ONLY) : this;
  }

  public boolean takesWrites() {
    return trait == Trait.WRITABLE;
  }

  /**
   * This new 0-d array as a weak scalar, which takes its place. The flag means nothing to the
   * engine.
   */
  public ArrayHandle weak() {
    return contents instanceof Immediate number
        ? new ArrayHandle(dtype, device, Trait.WEAK, number)
        : with(Trait.WEAK);
  }

  public boolean isWeak() {
    return trait == Trait.WEAK;
  }

  /** Whether its values depend on an argument of a function that is being traced. */
  public boolean isSymbolic() {
    Contents now = contents;
    return now instanceof Uncounted uncounted
        ? uncounted.selection().isSymbolic()
        : now instanceof Placed placed && placed.storage().current().isSymbolic();
  }

  /** Whether its elements are in memory. */
  public boolean isEvaluated() {
    return contents instanceof Placed placed && placed.storage().current().isEvaluated();
  }

  /** Whether its memory is someone else's. */
  public boolean wrapsMemory() {
    return contents instanceof Placed placed && placed.storage().isForeign();
  }

  /** Whether a write to one of the two might change the other. */
  public boolean sharesStorageWith(NdArray other) {
    return storage().sharesMemoryWith(of(other).storage());
  }

  /** The bits of every element, if it is known without evaluating that they are all the same. */
  public OptionalLong constantBits() {
    Tracing.noteUse(this);
    if (contents instanceof Immediate number) {
      return OptionalLong.of(number.bits());
    }
    return contents instanceof Placed placed
            && placed.storage().current().definition() instanceof Definition.Constant(long bits)
            && placed.storage().current().element() == element()
        ? OptionalLong.of(bits)
        : OptionalLong.empty();
  }

  /** Makes explanations say that this array's elements were computed as plain Java, and why. */
  public void noteFallback(String reason) {
    storage().current().setNote(reason);
  }

  /** Runs a check once its elements have been computed, which may be now, and evaluates nothing. */
  public void checkWhenComputed(Runnable check) {
    Node node =
        contents instanceof Uncounted(Selection selection)
            ? selection.values().getFirst().node()
            : storage().current();
    if (node.isEvaluated()) {
      check.run();
    } else {
      node.checkAfterComputing(check);
    }
  }

  /** Names the dtype and the shape; it never evaluates. */
  @Override
  public String toString() {
    String shape =
        layoutIfPlaced() instanceof Layout layout ? Shapes.format(layout.shape()) : "(?,)";
    return "NdArray(" + dtype + ", shape=" + shape + (isEvaluated() ? ")" : ", lazy)");
  }

  Storage storage() {
    return placed().storage();
  }

  /**
   * Its storage, unless it is a selection that has not been counted, or a {@linkplain #isNumber
   * number}.
   */
  @Nullable Storage placedStorage() {
    return contents instanceof Placed placed ? placed.storage() : null;
  }

  /** Its layout, unless it is a selection that has not been counted. */
  @Nullable Layout layoutIfPlaced() {
    Contents now = contents;
    return now instanceof Placed placed
        ? placed.layout()
        : now instanceof Immediate ? Layout.SCALAR : null;
  }

  /** Whether it is a 0-d constant that has needed no storage so far. */
  boolean isNumber() {
    return contents instanceof Immediate;
  }

  /** Gives a number memory of its own, where it would otherwise be a constant to evaluate. */
  synchronized void storeIfNumber() {
    if (contents instanceof Immediate number) {
      Buffer one = Buffer.ofArray(JavaArrays.holding(element().field(0).type(), number.bits()));
      contents =
          new Placed(Storage.of(Node.stored(element(), 1, one), number.birth()), Layout.SCALAR);
    }
  }

  /**
   * Makes its fields as they are now a short loop's operands from {@code first}, and tells so,
   * unless they need evaluating or are not in a Java array.
   */
  boolean tryToBind(LoopOperands operands, int first) {
    Contents now = contents;
    if (now instanceof Immediate number) {
      operands.setScalar(first, element().field(0).type(), number.bits());
      return true;
    }
    if (!(now instanceof Placed placed)) {
      return false;
    }
    Node node = placed.storage().current();
    Definition definition = node.definition();
    if (definition instanceof Definition.Stored stored) {
      return operands.trySet(first, stored.buffer(), element(), placed.layout());
    }
    if (dtype.isScalar()
        && GeneratedSources.canBind(node, definition, element().field(0).type(), placed.layout())) {
      GeneratedSources.bind(node, definition, placed.layout(), operands, first);
      return true;
    }
    return false;
  }

  Element element() {
    return element != null ? element : DTypes.element(dtype);
  }

  Backend backend() {
    return ((DeviceHandle) device()).backend();
  }

  /** The device that it was given, if any. */
  @Nullable DeviceHandle chosenDevice() {
    return device;
  }

  ArrayHandle transientView() {
    return with(Trait.TRANSIENT);
  }

  /** Appends a view of each field, broadcast to {@code shape}, of the values as they are now. */
  void read(long[] shape, List<View> views) {
    read(shape, views, false);
  }

  /** The same, but views that are used before the caller returns need not outlast a write. */
  void read(long[] shape, List<View> views, boolean isUsedAtOnce) {
    Tracing.noteUse(this);
    Storage storage = storage();
    boolean passes = isUsedAtOnce || trait == Trait.TRANSIENT || PassingReads.passes(storage);
    Node node = passes ? storage.current() : storage.snapshot();
    Layout layout = layout().broadcastTo(shape);
    for (Element.Field field : element().fields()) {
      views.add(new View(node, field.type(), layout.shifted(field.offset())));
    }
  }

  List<View> read(long[] shape) {
    List<View> views = new ArrayList<>(1);
    read(shape, views);
    return views;
  }

  /** The mask and values that this array is the selection of, until it is built. */
  @Nullable Selection selection() {
    Tracing.noteUse(this);
    Contents now = contents;
    if (now instanceof Uncounted uncounted) {
      return uncounted.selection();
    }
    if (!(now instanceof Placed placed)) {
      return null;
    }
    Node node = placed.storage().current();
    return node.definition() instanceof Definition.Filter filter
            && placed.layout().equals(Layout.dense(new long[] {node.size()}, dtype.byteSize()))
            && node.element().equals(element())
        ? Selection.of(filter, node.size())
        : null;
  }

  private ArrayHandle with(Trait other) {
    return new ArrayHandle(dtype, device, other, placed());
  }

  private Placed placed() {
    return contents instanceof Placed placed ? placed : place();
  }

  private synchronized Placed place() {
    if (contents instanceof Uncounted(Selection selection)) {
      long[] shape = {selection.count(backend())};
      Node node =
          new Node(
              element(), shape[0], new Definition.Filter(selection.mask(), selection.values()));
      contents = new Placed(Storage.of(node), Layout.dense(shape, dtype.byteSize()));
    } else if (contents instanceof Immediate number) {
      contents =
          new Placed(
              Storage.of(
                  new Node(element(), 1, new Definition.Constant(number.bits())), number.birth()),
              Layout.SCALAR);
    }
    return (Placed) contents;
  }
}
