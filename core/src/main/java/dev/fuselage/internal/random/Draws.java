package dev.fuselage.internal.random;

import static dev.fuselage.internal.scalar.ScalarType.F32;
import static dev.fuselage.internal.scalar.ScalarType.F64;
import static dev.fuselage.internal.scalar.ScalarType.I64;
import static dev.fuselage.internal.scalar.ScalarType.U64;

import dev.fuselage.internal.math.MathFunction;
import dev.fuselage.internal.scalar.FunctionBuilder;
import dev.fuselage.internal.scalar.Routine;
import dev.fuselage.internal.scalar.ScalarType;
import dev.fuselage.internal.scalar.Value;
import java.util.List;

/**
 * The draws of a key, in the scalar language. The key's words and all positions are I64.
 *
 * <p>Every bit here is promised to stay as it is, for it decides what a seed yields.
 */
public record Draws(Value key0, Value key1) {
  /** The second word of a counter, which keeps a key's children apart from its draws. */
  public static final long DRAW = 0;

  public static final long SPLIT = 1;

  /** The key of child {@code index}. */
  public Draws split(Value index) {
    List<Value> words = Threefry.encrypt(key0, key1, index, index.like(SPLIT));
    return new Draws(words.get(0), words.get(1));
  }

  /** 64 random bits, as an I64. */
  public Value bits(Value position) {
    return position.builder().call(Bits.ROUTINE, key0, key1, position);
  }

  /** A float32 or float64 in [0, 1): a multiple of 2^-24 or of 2^-53. */
  public Value random(Value position, ScalarType type) {
    return type == F32
        ? fraction(bits(position).to(U64).shiftRight(40), 24).to(F32)
        : unit(bits(position));
  }

  /** A standard normal float64. */
  public Value normal(Value position) {
    return position.builder().call(Normal.ROUTINE, key0, key1, position);
  }

  /** An I64 from 0 to {@code largest} inclusive, where both are taken as unsigned. */
  public Value upTo(Value position, Value largest) {
    return position.builder().call(UpTo.ROUTINE, key0, key1, position, largest);
  }

  /** The top 53 bits as a fraction. */
  private static Value unit(Value bits) {
    Value last =
        bits.and(1L << 11)
            .eq(0)
            .select(bits.builder().constant(F64, 0), bits.builder().constant(F64, 0x1p-53));
    return fraction(bits.to(U64).shiftRight(12), 52).add(last);
  }

  /** {@code whole / 2^width} for up to 52 bits, by a bit cast, as AVX2 cannot convert them. */
  private static Value fraction(Value whole, int width) {
    double offset = Math.scalb(1.0, 52 - width);
    return whole.or(F64.bitsOf(offset)).bitcast(F64).sub(offset);
  }

  /**
   * Gives {@code builder} a key and a position as parameters, and returns their two random words.
   */
  private static List<Value> block(FunctionBuilder builder) {
    List<Value> in = builder.parameters(List.of(I64, I64, I64));
    return Threefry.encrypt(in.get(0), in.get(1), in.get(2), builder.constant(I64, DRAW));
  }

  private static Routine routine(String name, Value result) {
    return new Routine(name, result.builder().build(List.of(result)));
  }

  private static final class Bits {
    static final Routine ROUTINE = routine("random_bits", block(new FunctionBuilder()).getFirst());
  }

  /** Box and Muller's transform, which needs no rejection and so no loop. */
  static final class Normal {
    static final Routine ROUTINE = routine("random_normal", of(block(new FunctionBuilder())));

    private Normal() {}

    private static Value of(List<Value> words) {
      Value radius = MathFunction.LOG.apply(unit(words.get(0)).neg().add(1)).mul(-2).sqrt();
      return radius.mul(MathFunction.COS.apply(unit(words.get(1)).mul(Math.TAU)));
    }
  }

  /**
   * Scales a fraction of 128 bits by the count, which leaves a bias below 2^-64 with no retries.
   */
  private static final class UpTo {
    static final Routine ROUTINE = routine("random_up_to", of(block(new FunctionBuilder())));

    private static Value of(List<Value> words) {
      Value high = words.get(0).to(U64);
      Value count = high.builder().parameter(I64).to(U64).add(1);
      Value middle = high.mul(count);
      Value carry = middle.add(words.get(1).to(U64).mulHigh(count)).lt(middle).to(U64);
      return count.eq(0).select(high, high.mulHigh(count).add(carry)).to(I64);
    }
  }
}
