package dev.fuselage.internal.random;

import dev.fuselage.internal.scalar.Value;
import java.util.List;

/**
 * Threefry-2x64-20, from Salmon, Moraes, Dror and Shaw, "Parallel Random Numbers: As Easy as 1, 2,
 * 3". It only adds, rotates and xors, which every SIMD unit does on 64-bit lanes.
 */
public final class Threefry {
  private static final int ROUNDS = 20;
  private static final int ROUNDS_PER_KEY = 4;
  private static final int[] ROTATIONS = {16, 42, 12, 31, 16, 32, 24, 21};
  private static final long KEY_PARITY = 0x1BD11BDAA9FC1A22L;

  private Threefry() {}

  /** The two words that a key makes of a counter. */
  public static long[] encrypt(long key0, long key1, long counter0, long counter1) {
    long[] keys = {key0, key1, key0 ^ key1 ^ KEY_PARITY};
    long a = counter0 + key0;
    long b = counter1 + key1;
    for (int round = 1; round <= ROUNDS; round++) {
      a += b;
      b = Long.rotateLeft(b, ROTATIONS[(round - 1) % ROTATIONS.length]) ^ a;
      if (round % ROUNDS_PER_KEY == 0) {
        int turn = round / ROUNDS_PER_KEY;
        a += keys[turn % 3];
        b += keys[(turn + 1) % 3] + turn;
      }
    }
    return new long[] {a, b};
  }

  /** The same in the scalar language, on 64-bit integers. */
  static List<Value> encrypt(Value key0, Value key1, Value counter0, Value counter1) {
    Value[] keys = {key0, key1, key0.xor(key1).xor(KEY_PARITY)};
    Value a = counter0.add(key0);
    Value b = counter1.add(key1);
    for (int round = 1; round <= ROUNDS; round++) {
      a = a.add(b);
      b = b.rotateLeft(ROTATIONS[(round - 1) % ROTATIONS.length]).xor(a);
      if (round % ROUNDS_PER_KEY == 0) {
        int turn = round / ROUNDS_PER_KEY;
        a = a.add(keys[turn % 3]);
        b = b.add(keys[(turn + 1) % 3].add(turn));
      }
    }
    return List.of(a, b);
  }
}
