package dev.fuselage;

import dev.fuselage.error.DTypeException;
import dev.fuselage.internal.array.Reads;
import dev.fuselage.internal.array.Writes;
import dev.fuselage.internal.ops.Exchange;
import dev.fuselage.internal.scalar.AtomicUpdate;
import dev.fuselage.internal.scalar.ScalarType;
import java.math.BigInteger;
import java.util.Locale;

/**
 * One element of an array, to read or to write. Values are converted as {@link NdArray#astype}
 * converts them, so a uint64 travels as the bits of a long. In a compiled lambda, {@code
 * a.at(i).getDouble()} is a plain load, and no cell is made.
 *
 * {@snippet :
 * NdArray a = Nd.zeros(2, 3);
 * a.at(1, -1).set(4.5);
 * assert a.at(1, 2).getDouble() == 4.5;
 * assert a.at(1, 2).atomicAdd(1.0) == 4.5;
 * }
 *
 * <p>The atomic methods give the element's old value. They are for the body of a parallel loop.
 */
public final class Cell {
  private final NdArray array;
  private final long offset;
  private final ScalarType type;

  Cell(NdArray array, long offset) {
    this.array = array;
    this.offset = offset;
    this.type = Exchange.requireReal(array.dtype());
  }

  /**
   * The exact value: a Boolean, a Double, a Long, or a BigInteger for a uint64 that no long holds.
   */
  public Object get() {
    long bits = bits();
    if (type == ScalarType.BOOL) {
      return bits != 0;
    }
    if (type.isFloat()) {
      return type.toDouble(bits);
    }
    return type == ScalarType.U64 && bits < 0
        ? new BigInteger(Long.toUnsignedString(bits))
        : (Object) bits;
  }

  /** The value as a double. */
  public double getDouble() {
    return type.toDouble(bits());
  }

  /** The value as a float. */
  public float getFloat() {
    return type.isSigned() ? (float) bits() : (float) getDouble();
  }

  /** The value as a long; a float is truncated. */
  public long getLong() {
    return asLong(bits());
  }

  /** The value as an int; a float is truncated, and a wider integer wraps. */
  public int getInt() {
    return type.isFloat() ? (int) getDouble() : (int) bits();
  }

  /** Whether the value is not zero. */
  public boolean getBoolean() {
    return getDouble() != 0;
  }

  /** Writes a float, which an integer array truncates. */
  public void set(double value) {
    Writes.set(array, offset, type.bitsOf(value));
  }

  /** Writes an integer, which a narrower integer array wraps. */
  public void set(long value) {
    Writes.set(array, offset, type.bitsOf(value));
  }

  /** Writes true as 1 and false as 0. */
  public void set(boolean value) {
    set(value ? 1 : 0);
  }

  /** Adds atomically. */
  public long atomicAdd(long value) {
    return update(AtomicUpdate.ADD, value);
  }

  /** Adds atomically. The order of concurrent additions can change a float's last bits. */
  public double atomicAdd(double value) {
    return update(AtomicUpdate.ADD, value);
  }

  /** Atomically keeps the lesser of the element and {@code value}. */
  public long atomicMin(long value) {
    return update(AtomicUpdate.MIN, value);
  }

  /** Atomically keeps the lesser of the element and {@code value}. */
  public double atomicMin(double value) {
    return update(AtomicUpdate.MIN, value);
  }

  /** Atomically keeps the greater of the element and {@code value}. */
  public long atomicMax(long value) {
    return update(AtomicUpdate.MAX, value);
  }

  /** Atomically keeps the greater of the element and {@code value}. */
  public double atomicMax(double value) {
    return update(AtomicUpdate.MAX, value);
  }

  /** Atomically clears the bits that {@code value} lacks. */
  public long atomicAnd(long value) {
    return update(AtomicUpdate.AND, value);
  }

  /** Atomically sets the bits that {@code value} has. */
  public long atomicOr(long value) {
    return update(AtomicUpdate.OR, value);
  }

  /** Atomically flips the bits that {@code value} has. */
  public long atomicXor(long value) {
    return update(AtomicUpdate.XOR, value);
  }

  /** Atomically replaces the element. */
  public long atomicExchange(long value) {
    return update(AtomicUpdate.EXCHANGE, value);
  }

  /** Atomically replaces the element. */
  public double atomicExchange(double value) {
    return update(AtomicUpdate.EXCHANGE, value);
  }

  /**
   * Atomically writes {@code value} if the element is {@code expected}, and says whether it was.
   */
  public boolean compareAndSet(long expected, long value) {
    return swap(type.bitsOf(expected), type.bitsOf(value));
  }

  /**
   * Atomically writes {@code value} if the element has the bits of {@code expected}, and says
   * whether it had.
   */
  public boolean compareAndSet(double expected, double value) {
    return swap(type.bitsOf(expected), type.bitsOf(value));
  }

  private long bits() {
    return Reads.bits(array, 0, offset);
  }

  private long asLong(long bits) {
    return type.isFloat() ? (long) type.toDouble(bits) : bits;
  }

  private long update(AtomicUpdate update, long value) {
    return asLong(atomically(update, type.bitsOf(value), 0));
  }

  private double update(AtomicUpdate update, double value) {
    return type.toDouble(atomically(update, type.bitsOf(value), 0));
  }

  private boolean swap(long expected, long value) {
    return atomically(AtomicUpdate.COMPARE_AND_SWAP, expected, value) == expected;
  }

  private long atomically(AtomicUpdate update, long first, long second) {
    boolean defined =
        switch (update) {
          case ADD, MIN, MAX -> type != ScalarType.BOOL && type != ScalarType.F16;
          case AND, OR, XOR -> !type.isFloat();
          case EXCHANGE, COMPARE_AND_SWAP -> true;
        };
    if (!defined) {
      throw new DTypeException(
          "an atomic "
              + update.name().toLowerCase(Locale.ROOT)
              + " is not defined on "
              + array.dtype());
    }
    return Writes.atomic(array, offset, update, first, second);
  }
}
