package dev.fuselage;

import dev.fuselage.function.Action;
import dev.fuselage.function.Function1;
import dev.fuselage.function.Function2;
import dev.fuselage.function.Function3;
import dev.fuselage.function.IndexFunction;
import dev.fuselage.function.Operator;
import dev.fuselage.function.Ordering;
import dev.fuselage.function.Predicate1;
import dev.fuselage.function.Predicate2;
import dev.fuselage.internal.array.ArrayHandle;
import dev.fuselage.internal.array.Forms;
import dev.fuselage.internal.array.Reads;
import dev.fuselage.internal.array.Writes;
import dev.fuselage.internal.graph.Combiner;
import dev.fuselage.internal.lift.Lambdas;
import dev.fuselage.internal.lift.Use;
import dev.fuselage.internal.memory.Headroom;
import dev.fuselage.internal.ops.Exchange;
import dev.fuselage.internal.ops.index.Gathers;
import dev.fuselage.internal.ops.index.Scatters;
import dev.fuselage.internal.ops.index.Views;
import dev.fuselage.internal.record.ElementCodec;
import dev.fuselage.internal.ufunc.Casts;
import dev.fuselage.internal.ufunc.Constants;
import dev.fuselage.internal.ufunc.Folding;
import dev.fuselage.internal.ufunc.Overload;
import dev.fuselage.internal.vec.AssociativityCheck;
import dev.fuselage.internal.vec.Folds;
import dev.fuselage.internal.vec.Loops;
import dev.fuselage.internal.vec.Relations;
import dev.fuselage.internal.vec.Searches;
import dev.fuselage.type.DType;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * A typed, lazy vector, whose algorithms take plain Java lambdas and run on all cores or on a GPU.
 * It is the 1-d face of an {@link NdArray}, and shares its memory.
 *
 * {@snippet :
 * Vec<Double> prices = Vec.of(3.0, -1.0, 4.0);
 * double total = prices.filter(p -> p > 0).map(p -> p * 1.5).reduce(0.0, Double::sum); // one pass
 * assert total == 10.5;
 * }
 *
 * <p>An element is a boxed primitive, an enum or a record of those. uint8 and uint16 are {@code
 * Integer}, and uint32 and uint64 are {@code Long}. An operator need only be associative: operands
 * keep their order, and it sees only values from the input. The natural order is that of {@link
 * Nd#sort}, and two elements are equal if neither comes first in it. A position that is not found
 * is -1.
 *
 * @param <T> the class of the elements
 */
public final class Vec<T> {
  private static final ElementCodec<Long> POSITIONS = ElementCodec.of(Long.class);

  private final NdArray array;
  private final ElementCodec<T> codec;

  private Vec(NdArray array, ElementCodec<T> codec) {
    this.array = array;
    this.codec = codec;
  }

  static <T> Vec<T> over(NdArray array, Class<T> type) {
    if (array.ndim() != 1) {
      throw new IllegalArgumentException(
          "a Vec has one axis, but this is " + array + "; ravel() it first");
    }
    return new Vec<>(array, ElementCodec.of(type, array.dtype()));
  }

  static Vec<Long> positions(NdArray positions) {
    return new Vec<>(positions, POSITIONS);
  }

  // Making vectors

  /** A copy of some values. */
  @SafeVarargs
  @SuppressWarnings({"unchecked", "varargs"}) // the array is only read
  public static <T> Vec<T> of(T... values) {
    return copyOf(
        (Class<T>)
            (values.length == 0
                ? values.getClass().componentType()
                : ElementCodec.classOf(values[0])),
        Arrays.asList(values));
  }

  /** A copy of a collection. */
  public static <T> Vec<T> copyOf(Class<T> type, Collection<? extends T> values) {
    return over(ElementCodec.of(type).store(values), type);
  }

  /** Shares an array, as {@link Nd#wrap(Object)} does. */
  public static Vec<Double> wrap(double[] values) {
    return over(Nd.wrap(values), Double.class);
  }

  /** Shares an array, as {@link Nd#wrap(Object)} does. */
  public static Vec<Float> wrap(float[] values) {
    return over(Nd.wrap(values), Float.class);
  }

  /** Shares an array, as {@link Nd#wrap(Object)} does. */
  public static Vec<Long> wrap(long[] values) {
    return over(Nd.wrap(values), Long.class);
  }

  /** Shares an array, as {@link Nd#wrap(Object)} does. */
  public static Vec<Integer> wrap(int[] values) {
    return over(Nd.wrap(values), Integer.class);
  }

  /** Shares an array, as {@link Nd#wrap(Object)} does. */
  public static Vec<Short> wrap(short[] values) {
    return over(Nd.wrap(values), Short.class);
  }

  /** Shares an array, as {@link Nd#wrap(Object)} does. */
  public static Vec<Byte> wrap(byte[] values) {
    return over(Nd.wrap(values), Byte.class);
  }

  /** Shares an array, as {@link Nd#wrap(Object)} does. */
  public static Vec<Boolean> wrap(boolean[] values) {
    return over(Nd.wrap(values), Boolean.class);
  }

  /** One value repeated, which takes no memory. */
  @SuppressWarnings("unchecked") // a value is of its own class
  public static <T> Vec<T> constant(long size, T value) {
    ElementCodec<T> codec = ElementCodec.of((Class<T>) ElementCodec.classOf(value));
    return new Vec<>(Constants.of(codec, value, size), codec);
  }

  /** The numbers from 0 up to {@code size}, which take no memory. */
  public static Vec<Long> range(long size) {
    return positions(Forms.positions(size));
  }

  /** The numbers from {@code start} by {@code step}, short of {@code stop}. */
  public static Vec<Long> range(long start, long stop, long step) {
    return positions(Nd.arange(start, stop, step));
  }

  /** The function's value at each position, which is stored only if it must be. */
  public static <T> Vec<T> tabulate(long size, IndexFunction<T> function) {
    return apply(function, IndexFunction.class, List.of(range(size)));
  }

  /** Evaluates vectors together, so that they share their passes over memory. */
  public static void eval(Vec<?> first, Vec<?>... others) {
    Reads.evaluate(
        Stream.concat(Stream.of(first), Arrays.stream(others)).map(Vec::toNdArray).toList());
  }

  // Looking at a vector

  /** The number of elements. For a filter, this counts them. */
  public long size() {
    return array.size();
  }

  /** How the elements are stored. */
  public DType dtype() {
    return array.dtype();
  }

  /** The class of the elements. */
  public Class<T> elementType() {
    return codec.javaClass();
  }

  /** The same memory as a 1-d array. */
  public NdArray toNdArray() {
    return array;
  }

  /** One element; a negative position counts from the end. */
  public T get(long position) {
    return codec.read(array, Views.offsetOf(array, position));
  }

  /** The elements as they are now, in order, computed a part at a time. */
  public Stream<T> stream() {
    return Exchange.parts(array)
        .flatMap(part -> LongStream.range(0, part.size()).mapToObj(with(part.copy().eval())::get));
  }

  /** The elements as they are now. */
  public List<T> toList() {
    return Headroom.making(
        "a list of the elements", size() * dtype().byteSize(), () -> stream().toList());
  }

  /** Computes and stores the elements now, and returns this vector. */
  public Vec<T> eval() {
    array.eval();
    return this;
  }

  /** The kernels that {@link #eval()} would run. */
  public Plan explain() {
    return array.explain();
  }

  // Views and copies

  /** A view of the elements from {@code start} up to {@code stop}, by Python's rules. */
  public Vec<T> slice(long start, long stop) {
    return with(array.slice(Index.range(start, stop)));
  }

  /** A view in reverse order. */
  public Vec<T> reverse() {
    return with(Nd.flip(array));
  }

  /** A lazy copy, which later writes to this vector do not change. */
  public Vec<T> copy() {
    return with(array.copy());
  }

  /** The elements at some positions. */
  public Vec<T> gather(Vec<? extends Number> positions) {
    return with(array.take(positions.array));
  }

  /** These elements, then the other's. */
  public Vec<T> concat(Vec<T> other) {
    return with(Nd.concatenate(array, other.array));
  }

  // Writing

  /** Writes one element. */
  public void set(long position, T value) {
    Writes.set(array, Views.offsetOf(array, position), codec.encode(value));
  }

  /** Writes one value everywhere. */
  public void fill(T value) {
    array.assign(Constants.of(codec, value));
  }

  /** Writes the other's elements, which may be computed from these. */
  public void assign(Vec<T> values) {
    array.assign(matching(values));
  }

  /** Writes the other's elements where the mask is true. */
  public void assign(Vec<T> values, Vec<Boolean> mask) {
    array.assign(Nd.where(matching(mask), matching(values), array));
  }

  /** Exchanges the elements of two vectors. */
  public void swap(Vec<T> other) {
    Writes.requireWritable(other.array); // or this vector's elements would be lost
    Vec<T> mine = copy();
    assign(other);
    other.assign(mine);
  }

  /** Writes each value at its position. Of repeated positions the last wins. */
  public void scatter(Vec<? extends Number> positions, Vec<T> values) {
    array.set(positions.array, positions.matching(values));
  }

  /** Combines each value, in order, with the element at its position. */
  public void scatter(Vec<? extends Number> positions, Vec<T> values, Operator<T> operator) {
    Overload bound = bind(operator);
    List<Long> identity =
        new Folding(bound, true).asCommutative() instanceof Combiner combiner
            ? combiner.identity()
            : List.of();
    Scatters.combine(
        array, positions.array, bound, identity, Casts.to(positions.matching(values), dtype()));
  }

  /** Runs an action for every element now, in no fixed order, as {@link Parallel} does. */
  public void forEach(Action<? super T> action) {
    if (!Loops.runCompiled(action, codec, array)) {
      Loops.runPlain(stream(), action);
    }
  }

  // Element by element

  /** The function of each element. */
  public <R> Vec<R> map(Function1<? super T, R> function) {
    return apply(function, Function1.class, List.of(this));
  }

  /** The function of each element and the other's at the same position. */
  public <U, R> Vec<R> zip(Vec<U> other, Function2<? super T, ? super U, R> function) {
    return apply(function, Function2.class, List.of(this, other));
  }

  /** The same for three vectors. */
  public <U, V, R> Vec<R> zip(
      Vec<U> second, Vec<V> third, Function3<? super T, ? super U, ? super V, R> function) {
    return apply(function, Function3.class, List.of(this, second, third));
  }

  /** The first element, and then {@code difference(element, previous)} for each of the others. */
  public Vec<T> adjacentDifference(Operator<T> difference) {
    return slice(0, 1)
        .concat(
            with(
                bind(difference)
                    .map(List.of(array.slice(Index.from(1)), array.slice(Index.to(-1))))));
  }

  /** The elements that pass a test. Maps and reductions of the result do not build it. */
  public Vec<T> filter(Predicate1<? super T> test) {
    return with(Forms.filter(array, bind(test).map(List.of(array))));
  }

  /** The elements where a mask is true. */
  public Vec<T> filter(Vec<Boolean> mask) {
    return with(Forms.filter(array, matching(mask)));
  }

  /** The elements that pass a test, then the others, each in their order. */
  public Vec<T> partition(Predicate1<? super T> test) {
    NdArray mask = bind(test).map(List.of(array));
    if (ArrayHandle.of(mask).isSymbolic()) {
      // A trace knows the length of the whole, but not of either part.
      return with(Gathers.clamped(array, Nd.argsort(mask.logicalNot())));
    }
    return with(Nd.concatenate(array.get(mask), array.get(mask.logicalNot())));
  }

  // Reductions and scans

  /** Combines {@code first} and all the elements, in order. */
  public T reduce(T first, Operator<T> operator) {
    return reduceLazily(first, operator).get(0);
  }

  /** Combines the elements, if there are any. */
  public Optional<T> reduce(Operator<T> operator) {
    NdArray total = fold(operator, bound -> Folds.reduce(bound, array));
    return total.field("present").toBoolean()
        ? Optional.of(with(total.field("value")).get(0))
        : Optional.empty();
  }

  /**
   * The reduction as a lazy vector of one element, so that {@link #eval(Vec, Vec...)} can do
   * several in one pass.
   */
  public Vec<T> reduceLazily(T first, Operator<T> operator) {
    return with(
        fold(
            operator,
            bound -> {
              NdArray total = Folds.reduce(bound, array);
              return Folds.after(
                  bound, Constants.of(codec, first), total.field("present"), total.field("value"));
            }));
  }

  /** The number of elements that pass a test. */
  public long count(Predicate1<? super T> test) {
    return bind(test).map(List.of(array)).sum().toLong();
  }

  /** Whether any element passes a test. */
  public boolean any(Predicate1<? super T> test) {
    return bind(test).map(List.of(array)).any().toBoolean();
  }

  /** Whether every element passes a test. */
  public boolean all(Predicate1<? super T> test) {
    return bind(test).map(List.of(array)).all().toBoolean();
  }

  /** Each element combined with all those before it. */
  public Vec<T> scan(Operator<T> operator) {
    return with(fold(operator, bound -> new Folding(bound, true).scan(dtype(), List.of(array), 0)));
  }

  /** At each position, {@code first} combined with all the elements before that position. */
  public Vec<T> exclusiveScan(T first, Operator<T> operator) {
    return with(Constants.of(codec, first, Math.min(size(), 1)))
        .concat(slice(0, -1))
        .scan(operator);
  }

  /** The runs of equal neighbours, for algorithms by key. */
  public Runs<T> runs() {
    return new Runs<>(this, Relations.equal(dtype()));
  }

  /** The runs in which each element and the next pass a test. */
  public Runs<T> runs(Predicate2<? super T, ? super T> same) {
    return new Runs<>(this, bind(same, this));
  }

  /** The groups of equal elements, wherever they lie. */
  public Groups<T> groups() {
    return new Groups<>(this);
  }

  // Searching

  /** The position of the first element that passes a test. */
  public long find(Predicate1<? super T> test) {
    return Searches.firstTrue(bind(test).map(List.of(array)));
  }

  /** The position of the first element that equals a value. */
  public long indexOf(T value) {
    return Searches.firstTrue(
        Relations.equal(dtype()).map(List.of(array, Constants.of(codec, value))));
  }

  /** The first position at which two vectors differ, or at which only one has ended. */
  public long mismatch(Vec<T> other) {
    DType common = dtype().promote(other.dtype());
    return mismatch(
        Relations.equal(common), Casts.to(array, common), Casts.to(other.array, common));
  }

  /** The same by another test of equality. */
  public <U> long mismatch(Vec<U> other, Predicate2<? super T, ? super U> same) {
    return mismatch(bind(same, other), array, other.array);
  }

  /** Whether all the elements that pass a test come before all that do not. */
  public boolean isPartitioned(Predicate1<? super T> test) {
    NdArray mask = bind(test).map(List.of(array));
    return !mask.slice(Index.from(1)).greater(mask.slice(Index.to(-1))).any().toBoolean();
  }

  /** The number of elements that pass a test by which this vector is partitioned. */
  public long partitionPoint(Predicate1<? super T> test) {
    return Searches.partitionPoint(bind(test), array);
  }

  // Order

  /** The elements under their natural order, which can find extremes, sort, search and merge. */
  public Ordered<T> ordered() {
    return new Ordered<>(this, Relations.natural(dtype()), true);
  }

  /** The same under an ordering. */
  public Ordered<T> ordered(Ordering<? super T> ordering) {
    return ordered((Comparator<? super T>) ordering);
  }

  /** The same under any comparator. Only the natural and the reverse order are sure to compile. */
  public Ordered<T> ordered(Comparator<? super T> comparator) {
    return new Ordered<>(
        this,
        Relations.before(codec, comparator),
        dtype().isInteger() && comparator.equals(Comparator.naturalOrder()));
  }

  /** A copy in natural order. */
  public Vec<T> sort() {
    return ordered().sort();
  }

  /** A stably sorted copy. */
  public Vec<T> sort(Ordering<? super T> ordering) {
    return ordered(ordering).sort();
  }

  /** A stably sorted copy; see {@link #ordered(Comparator)}. */
  public Vec<T> sort(Comparator<? super T> comparator) {
    return ordered(comparator).sort();
  }

  /** A copy that is stably sorted by a key of each element. */
  public <K> Vec<T> sortBy(Function1<? super T, K> key) {
    return sortBy(map(key));
  }

  /** A copy that is stably sorted by the keys at the same positions. */
  public Vec<T> sortBy(Vec<?> keys) {
    return with(array.take(Nd.argsort(matching(keys))));
  }

  /** Names the class and the size; it never evaluates. */
  @Override
  public String toString() {
    return "Vec<" + elementType().getSimpleName() + "> over " + array;
  }

  Vec<T> with(NdArray other) {
    return new Vec<>(
        other,
        other.dtype().equals(dtype()) ? codec : ElementCodec.of(elementType(), other.dtype()));
  }

  NdArray constant(T value) {
    return Constants.of(codec, value);
  }

  Overload bind(Operator<T> operator) {
    return Lambdas.bind(operator, new Use(Operator.class, List.of(codec, codec), codec)).overload();
  }

  /**
   * The result of a scan or a reduction of these elements, which takes the operator as associative.
   */
  NdArray fold(Operator<T> operator, Function<Overload, NdArray> operation) {
    Overload bound = bind(operator);
    NdArray result = operation.apply(bound);
    new AssociativityCheck<>(operator, codec).follow(bound, array, result);
    return result;
  }

  /** The other's array, which must have this one's length: vectors do not broadcast. */
  NdArray matching(Vec<?> other) {
    if (other != this && !Forms.isSameSelection(array, other.array) && size() != other.size()) {
      throw new IllegalArgumentException(
          "the vectors have different lengths: " + size() + " and " + other.size());
    }
    return other.array;
  }

  private Overload bind(Predicate1<? super T> test) {
    return Lambdas.bind(test, new Use(Predicate1.class, List.of(codec), null)).overload();
  }

  private Overload bind(Predicate2<?, ?> test, Vec<?> other) {
    return Lambdas.bind(test, new Use(Predicate2.class, List.of(codec, other.codec), null))
        .overload();
  }

  private static long mismatch(Overload same, NdArray a, NdArray b) {
    Index common = Index.to(Math.min(a.size(), b.size()));
    long found =
        Searches.firstTrue(same.map(List.of(a.slice(common), b.slice(common))).logicalNot());
    return found >= 0 || a.size() == b.size() ? found : Math.min(a.size(), b.size());
  }

  @SuppressWarnings("unchecked") // the lambda returns an R
  private static <R> Vec<R> apply(Object lambda, Class<?> face, List<Vec<?>> operands) {
    List<NdArray> arrays = operands.stream().map(operands.getFirst()::matching).toList();
    Use use = new Use(face, operands.stream().map(operand -> operand.codec).toList(), null);
    Lambdas.Mapped mapped = Lambdas.map(lambda, use, arrays);
    return new Vec<>(mapped.array(), (ElementCodec<R>) mapped.codec());
  }
}
