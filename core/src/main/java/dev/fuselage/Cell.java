package dev.fuselage;

import dev.fuselage.internal.array.Reads;
import dev.fuselage.internal.array.Writes;
import dev.fuselage.internal.ops.Atomics;
import dev.fuselage.internal.ops.Exchange;
import dev.fuselage.internal.record.ElementCodec;
import dev.fuselage.internal.scalar.AtomicUpdate;
import dev.fuselage.internal.scalar.ScalarType;
import dev.fuselage.type.Complex;
import dev.fuselage.type.DType;
import java.math.BigInteger;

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
 * <p>The atomic methods give the element's old value. They are for the body of a parallel loop, and
 * for integers and floats of 32 or 64 bits. To use the old value of a float, pass a double. A long
 * that an element of 32 bits cannot hold wraps, except where it is compared: it is never the
 * expected value, and a minimum or maximum that it would win throws an {@link ArithmeticException}.
 */
public final class Cell {
  private final NdArray array;
  private final long offset;
  private final DType dtype;

  Cell(NdArray array, long offset) {
    this.array = array;
    this.offset = offset;
    this.dtype = array.dtype();
  }

  /**
   * The exact value: a Boolean, a Double, a Long, or a BigInteger for a uint64 that no long holds.
   */
  public Object get() {
    long bits = bits();
    if (type() == ScalarType.BOOL) {
      return bits != 0;
    }
    if (type().isFloat()) {
      return type().toDouble(bits);
    }
    return type() == ScalarType.U64 && bits < 0
        ? new BigInteger(Long.toUnsignedString(bits))
        : (Object) bits;
  }

  /** The value as a double. */
  public double getDouble() {
    return type().toDouble(bits());
  }

  /** The value as a float. */
  public float getFloat() {
    return type().isSigned() ? (float) bits() : (float) getDouble();
  }

  /** The value as a long; a float is truncated. */
  public long getLong() {
    return asLong(bits());
  }

  /** The value as an int; a float is truncated, and a wider integer wraps. */
  public int getInt() {
    return type().isFloat() ? (int) getDouble() : (int) bits();
  }

  /** Whether the value is not zero. */
  public boolean getBoolean() {
    return getDouble() != 0;
  }

  /** The value as a complex number. */
  public Complex getComplex() {
    return dtype.isComplex()
        ? ElementCodec.of(Complex.class, dtype).read(array, offset)
        : new Complex(getDouble(), 0);
  }

  /** Writes a float, which an integer array truncates. */
  public void set(double value) {
    if (dtype.isComplex()) {
      set(new Complex(value, 0));
    } else {
      Writes.set(array, offset, type().bitsOf(value));
    }
  }

  /** Writes an integer, which a narrower integer array wraps. */
  public void set(long value) {
    if (dtype.isComplex()) {
      set((double) value);
    } else {
      Writes.set(array, offset, type().bitsOf(value));
    }
  }

  /** Writes true as 1 and false as 0. */
  public void set(boolean value) {
    set(value ? 1 : 0);
  }

  /** Writes to a complex array. */
  public void set(Complex value) {
    Writes.set(array, offset, ElementCodec.bitsOf(value, Exchange.requireComplex(dtype)));
  }

  /** Adds atomically. */
  public long atomicAdd(long value) {
    return update(AtomicUpdate.ADD, value);
  }

  /** Adds atomically. The order of concurrent updates can change the last bits. */
  public double atomicAdd(double value) {
    return updateFloat(AtomicUpdate.ADD, value);
  }

  /** Subtracts atomically. */
  public long atomicSub(long value) {
    return atomicAdd(-value);
  }

  /** Subtracts atomically. The order of concurrent updates can change the last bits. */
  public double atomicSub(double value) {
    return atomicAdd(-value);
  }

  /** Atomically keeps the lesser of the element and {@code value}. */
  public long atomicMin(long value) {
    return update(AtomicUpdate.MIN, value);
  }

  /** Atomically keeps the lesser of the element and {@code value}. */
  public double atomicMin(double value) {
    return updateFloat(AtomicUpdate.MIN, value);
  }

  /** Atomically keeps the greater of the element and {@code value}. */
  public long atomicMax(long value) {
    return update(AtomicUpdate.MAX, value);
  }

  /** Atomically keeps the greater of the element and {@code value}. */
  public double atomicMax(double value) {
    return updateFloat(AtomicUpdate.MAX, value);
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
    return updateFloat(AtomicUpdate.EXCHANGE, value);
  }

  /** Atomically writes {@code value} if the element is {@code expected}. */
  public long compareAndSwap(long expected, long value) {
    return update(AtomicUpdate.COMPARE_AND_SWAP, expected, value);
  }

  /** Atomically writes {@code value} if the element has the bits of {@code expected}. */
  public double compareAndSwap(double expected, double value) {
    return updateFloat(AtomicUpdate.COMPARE_AND_SWAP, expected, value);
  }

  private ScalarType type() {
    return Exchange.requireReal(dtype);
  }

  private long bits() {
    return Reads.bits(array, 0, offset);
  }

  private long asLong(long bits) {
    return type().isFloat() ? (long) type().toDouble(bits) : bits;
  }

  private long update(AtomicUpdate update, long... operands) {
    Atomics.check(update, dtype, false);
    long[] bits = Atomics.fit(update, type(), operands[0], operands[operands.length - 1]);
    return asLong(Writes.atomic(array, offset, update, bits[0], bits[1]));
  }

  private double updateFloat(AtomicUpdate update, double... operands) {
    Atomics.check(update, dtype, true);
    long first = type().bitsOf(operands[0]);
    long second = type().bitsOf(operands[operands.length - 1]);
    return type().toDouble(Writes.atomic(array, offset, update, first, second));
  }
}
