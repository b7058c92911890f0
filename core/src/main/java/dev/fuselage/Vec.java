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
import dev.fuselage.internal.ops.index.Gathers;
import dev.fuselage.internal.ops.index.Scatters;
import dev.fuselage.internal.ops.index.Views;
import dev.fuselage.internal.ops.order.Partitions;
import dev.fuselage.internal.record.Codes;
import dev.fuselage.internal.record.Conversions;
import dev.fuselage.internal.record.ElementCodec;
import dev.fuselage.internal.record.ElementStreams;
import dev.fuselage.internal.record.Labels;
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
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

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
 * <p>An element is a boxed primitive, an enum, a {@code String}, a {@code LocalDate}, a {@code
 * LocalDateTime}, an {@code Instant}, or a record of those. It is never null. uint8 and uint16 are
 * {@code Integer}, and uint32 and uint64 are {@code Long}. An operator need only be associative:
 * operands keep their order, and it sees only values from the input. The natural order is that of
 * {@link Nd#sort}, and two elements are equal if neither comes first in it. A position that is not
 * found is -1.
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

  static <T> Vec<T> over(NdArray array, Class<T> type, @Nullable List<String> labels) {
    if (array.ndim() != 1) {
      throw new IllegalArgumentException(
          "a Vec has one axis, but this is " + array + "; ravel() it first");
    }
    ElementCodec<T> codec = ElementCodec.of(type, array.dtype());
    return new Vec<>(
        array, labels == null ? codec.requireUsable() : codec.withLabels(Labels.of(labels)));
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
    ElementCodec<T> codec = ElementCodec.of(type).withNewLabels();
    return new Vec<>(Conversions.store(codec, values), codec);
  }

  /** Shares an array, as {@link Nd#wrap(Object)} does. */
  public static Vec<Double> wrap(double[] values) {
    return Nd.wrap(values).asVec(Double.class);
  }

  /** Shares an array, as {@link Nd#wrap(Object)} does. */
  public static Vec<Float> wrap(float[] values) {
    return Nd.wrap(values).asVec(Float.class);
  }

  /** Shares an array, as {@link Nd#wrap(Object)} does. */
  public static Vec<Long> wrap(long[] values) {
    return Nd.wrap(values).asVec(Long.class);
  }

  /** Shares an array, as {@link Nd#wrap(Object)} does. */
  public static Vec<Integer> wrap(int[] values) {
    return Nd.wrap(values).asVec(Integer.class);
  }

  /** Shares an array, as {@link Nd#wrap(Object)} does. */
  public static Vec<Short> wrap(short[] values) {
    return Nd.wrap(values).asVec(Short.class);
  }

  /** Shares an array, as {@link Nd#wrap(Object)} does. */
  public static Vec<Byte> wrap(byte[] values) {
    return Nd.wrap(values).asVec(Byte.class);
  }

  /** Shares an array, as {@link Nd#wrap(Object)} does. */
  public static Vec<Boolean> wrap(boolean[] values) {
    return Nd.wrap(values).asVec(Boolean.class);
  }

  /** One value repeated, which takes no memory. */
  @SuppressWarnings("unchecked") // a value is of its own class
  public static <T> Vec<T> constant(long size, T value) {
    ElementCodec<T> codec = ElementCodec.of((Class<T>) ElementCodec.classOf(value)).withNewLabels();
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

  /**
   * The distinct strings that the elements may be or hold. The {@linkplain #toNdArray() array} has
   * each as an int32 code, which is its position here.
   */
  public List<String> labels() {
    return codec.labels();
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
    return ElementStreams.of(codec, array);
  }

  /** The elements as they are now. */
  public List<T> toList() {
    return ElementStreams.listOf(codec, array);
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
    return new Vec<>(array.slice(Index.range(start, stop)), codec);
  }

  /** A view in reverse order. */
  public Vec<T> reverse() {
    return new Vec<>(Nd.flip(array), codec);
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
    Labels labels = labelsOf(this, other);
    return in(labels).with(Nd.concatenate(in(labels).array, other.in(labels).array));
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
    array.assign(matching(adopt(values)));
  }

  /** Writes the other's elements where the mask is true. */
  public void assign(Vec<T> values, Vec<Boolean> mask) {
    array.assign(Nd.where(matching(mask), matching(adopt(values)), array));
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
    array.set(positions.array, positions.matching(adopt(values)));
  }

  /** Combines each value, in order, with the element at its position. */
  public void scatter(Vec<? extends Number> positions, Vec<T> values, Operator<T> operator) {
    Labels labels = codec.hasText() ? labelsOf(readyFor(operator), values) : null;
    Vec<T> target = labels == null ? this : in(labels).copy();
    Overload bound = target.bind(operator);
    List<Long> identity =
        new Folding(bound, true).asCommutative() instanceof Combiner combiner
            ? combiner.identity()
            : List.of();
    Scatters.combine(
        target.array,
        positions.array,
        bound,
        identity,
        Casts.to(positions.matching(values.in(labels)), dtype()));
    if (labels != null) {
      assign(target);
    }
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
    Vec<T> ready = readyFor(difference);
    List<NdArray> neighbours =
        List.of(ready.array.slice(Index.from(1)), ready.array.slice(Index.to(-1)));
    return slice(0, 1).concat(ready.with(ready.bind(difference).map(neighbours)));
  }

  /** The elements that pass a test. Maps and reductions of the result do not build it. */
  public Vec<T> filter(Predicate1<? super T> test) {
    return with(Forms.filter(array, maskOf(test)));
  }

  /** The elements where a mask is true. */
  public Vec<T> filter(Vec<Boolean> mask) {
    return with(Forms.filter(array, matching(mask)));
  }

  /** The elements that pass a test, then the others, each in their order. */
  public Vec<T> partition(Predicate1<? super T> test) {
    NdArray mask = maskOf(test);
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
    Vec<T> ready = readyFor(operator);
    NdArray total = ready.fold(operator, bound -> Folds.reduce(bound, ready.array));
    return total.field("present").toBoolean()
        ? Optional.of(ready.with(total.field("value")).get(0))
        : Optional.empty();
  }

  /**
   * The reduction as a lazy vector of one element, so that {@link #eval(Vec, Vec...)} can do
   * several in one pass.
   */
  public Vec<T> reduceLazily(T first, Operator<T> operator) {
    Vec<T> ready = covering(first).readyFor(operator);
    return ready.with(
        ready.fold(
            operator,
            bound -> {
              NdArray total = Folds.reduce(bound, ready.array);
              return Folds.after(
                  bound, ready.constant(first), total.field("present"), total.field("value"));
            }));
  }

  /** The number of elements that pass a test. */
  public long count(Predicate1<? super T> test) {
    return maskOf(test).sum().toLong();
  }

  /** Whether any element passes a test. */
  public boolean any(Predicate1<? super T> test) {
    return maskOf(test).any().toBoolean();
  }

  /** Whether every element passes a test. */
  public boolean all(Predicate1<? super T> test) {
    return maskOf(test).all().toBoolean();
  }

  /** Each element combined with all those before it. */
  public Vec<T> scan(Operator<T> operator) {
    Vec<T> ready = readyFor(operator);
    return ready.with(
        ready.fold(
            operator, bound -> new Folding(bound, true).scan(dtype(), List.of(ready.array), 0)));
  }

  /** At each position, {@code first} combined with all the elements before that position. */
  public Vec<T> exclusiveScan(T first, Operator<T> operator) {
    return repeating(first, Math.min(size(), 1)).concat(slice(0, -1)).scan(operator);
  }

  /** The runs of equal neighbours, for algorithms by key. */
  public Runs<T> runs() {
    return new Runs<>(this, Relations.equal(dtype()));
  }

  /** The runs in which each element and the next pass a test. */
  public Runs<T> runs(Predicate2<? super T, ? super T> same) {
    Vec<T> ready = in(Lambdas.labelsFor(same, useOf(Predicate2.class, this, this)));
    return new Runs<>(ready, bind(same, Predicate2.class, ready, ready));
  }

  /** The groups of equal elements, wherever they lie. */
  public Groups<T> groups() {
    return new Groups<>(this);
  }

  // Searching

  /** The position of the first element that passes a test. */
  public long find(Predicate1<? super T> test) {
    return Searches.firstTrue(maskOf(test));
  }

  /** The position of the first element that equals a value. */
  public long indexOf(T value) {
    Vec<T> ready = covering(value);
    return Searches.firstTrue(
        Relations.equal(dtype()).map(List.of(ready.array, ready.constant(value))));
  }

  /** The first position at which two vectors differ, or at which only one has ended. */
  public long mismatch(Vec<T> other) {
    DType common = dtype().promote(other.dtype());
    Labels labels = labelsOf(this, other);
    return Searches.mismatch(
        Relations.equal(common),
        Casts.to(in(labels).array, common),
        Casts.to(other.in(labels).array, common));
  }

  /** The same by another test of equality. */
  public <U> long mismatch(Vec<U> other, Predicate2<? super T, ? super U> same) {
    Labels labels = Lambdas.labelsFor(same, useOf(Predicate2.class, this, other));
    Vec<T> left = in(labels);
    Vec<U> right = other.in(labels);
    return Searches.mismatch(bind(same, Predicate2.class, left, right), left.array, right.array);
  }

  /** Whether all the elements that pass a test come before all that do not. */
  public boolean isPartitioned(Predicate1<? super T> test) {
    NdArray mask = maskOf(test);
    return !mask.slice(Index.from(1)).greater(mask.slice(Index.to(-1))).any().toBoolean();
  }

  /** The number of elements that pass a test by which this vector is partitioned. */
  public long partitionPoint(Predicate1<? super T> test) {
    Vec<T> ready = in(Lambdas.labelsFor(test, useOf(Predicate1.class, this)));
    return Searches.partitionPoint(bind(test, Predicate1.class, ready), ready.array);
  }

  // Order

  /** The elements under their natural order, which can find extremes, sort, search and merge. */
  public Ordered<T> ordered() {
    return new Ordered<>(this, null);
  }

  /** The same under an ordering. */
  public Ordered<T> ordered(Ordering<? super T> ordering) {
    return ordered((Comparator<? super T>) ordering);
  }

  /**
   * The same under any comparator. Only the natural and the reverse order are sure to compile. A
   * sort by {@link Comparator#comparing} or its kin computes each key once, as plain Java.
   */
  public Ordered<T> ordered(Comparator<? super T> comparator) {
    return new Ordered<>(this, Objects.requireNonNull(comparator, "the comparator is null"));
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
    return with(array.take(Nd.argsort(matching(keys.sortable()))));
  }

  /**
   * The {@code k} greatest elements, or all if there are fewer, with the greatest first. Of equal
   * ones the earlier comes first, and a NaN is taken only when no number is left. Within a record,
   * a NaN is the greatest.
   */
  public Vec<T> topK(long k) {
    return leading(this, k, true);
  }

  /** The same by a key of each element. */
  public <K> Vec<T> topK(long k, Function1<? super T, K> key) {
    return leading(map(key), k, true);
  }

  /** As {@link #topK(long)}, from the least up. */
  public Vec<T> bottomK(long k) {
    return leading(this, k, false);
  }

  /** The same by a key of each element. */
  public <K> Vec<T> bottomK(long k, Function1<? super T, K> key) {
    return leading(map(key), k, false);
  }

  // Joins

  /** The pairs of an element and one of the other's whose keys are equal. A key may be a record. */
  public <U, K> Join<T, U> join(
      Vec<U> other, Function1<? super T, K> key, Function1<? super U, K> otherKey) {
    return join(other, map(key), other.map(otherKey));
  }

  /** The same by the keys at the same positions. */
  public <U, K> Join<T, U> join(Vec<U> other, Vec<K> keys, Vec<K> otherKeys) {
    return Join.of(this, other, keys, otherKeys);
  }

  /** Names the class and the size; it never evaluates. */
  @Override
  public String toString() {
    return "Vec<" + elementType().getSimpleName() + "> over " + array;
  }

  /** Other elements of this class and with these labels, in an array of their own. */
  Vec<T> with(NdArray other) {
    ElementCodec<T> same =
        other.dtype().equals(dtype()) ? codec : ElementCodec.of(elementType(), other.dtype());
    return new Vec<>(other, same.withLabels(codec.labels()));
  }

  ElementCodec<T> codec() {
    return codec;
  }

  /** The sorted labels of both. */
  static Labels labelsOf(Vec<?> one, Vec<?> other) {
    return Labels.union(List.of(one.codec.labels(), other.codec.labels()));
  }

  /**
   * These elements, only to be read, with sorted labels that include their own; null keeps those.
   */
  Vec<T> in(@Nullable Labels labels) {
    return labels == null || !codec.hasText()
        ? this
        : new Vec<>(Codes.in(labels, array, codec), codec.withLabels(labels));
  }

  /** The same with codes that are ordered as their strings are. */
  Vec<T> sortable() {
    return in(codec.labels().sorted());
  }

  /** The same with codes for a value's strings too. */
  Vec<T> covering(T value) {
    return codec.hasText() ? in(labelsOf(this, repeating(value, 1))) : this;
  }

  /** The same with the labels that an operator needs, to which plain Java may add. */
  Vec<T> readyFor(Operator<T> operator) {
    Labels needed =
        Lambdas.labelsFor(operator, new Use(Operator.class, List.of(codec, codec), codec));
    return in(needed != null ? needed : codec.labels());
  }

  /** A value that this vector {@linkplain #covering covers}. */
  NdArray constant(T value) {
    return Constants.of(codec, value);
  }

  /** Any value, in this dtype. */
  Vec<T> repeating(T value, long size) {
    ElementCodec<T> own = codec.withNewLabels();
    return new Vec<>(Constants.of(own, value, size), own);
  }

  /** An operator that this vector is {@linkplain #readyFor ready for}. */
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

  /** The other's elements with this vector's codes, to be written to it. */
  private Vec<T> adopt(Vec<T> other) {
    return codec.hasText() ? new Vec<>(Codes.into(codec, other.array, other.codec), codec) : other;
  }

  private Vec<T> leading(Vec<?> keys, long k, boolean greatest) {
    NdArray ranked = matching(keys.sortable());
    return gather(positions(Partitions.leading(ranked, Math.min(k, size()), 0, greatest)));
  }

  private NdArray maskOf(Predicate1<? super T> test) {
    return Lambdas.map(test, useOf(Predicate1.class, this), List.of(array)).array();
  }

  private static Overload bind(Object lambda, Class<?> face, Vec<?>... operands) {
    return Lambdas.bind(lambda, useOf(face, operands)).overload();
  }

  private static Use useOf(Class<?> face, Vec<?>... operands) {
    return new Use(face, Arrays.stream(operands).map(Vec::codec).toList(), null);
  }

  @SuppressWarnings("unchecked") // the lambda returns an R
  private static <R> Vec<R> apply(Object lambda, Class<?> face, List<Vec<?>> operands) {
    List<NdArray> arrays = operands.stream().map(operands.getFirst()::matching).toList();
    Lambdas.Mapped mapped =
        Lambdas.map(lambda, useOf(face, operands.toArray(Vec<?>[]::new)), arrays);
    return new Vec<>(mapped.array(), (ElementCodec<R>) mapped.codec());
  }
}
