package dev.fuselage.parquet;

import dev.fuselage.internal.columnar.Damage;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;

/** Walks Thrift's compact protocol in a range of a file, and checks each length that it passes. */
final class ThriftReader {
  private static final int TRUE = 1;
  private static final int FALSE = 2;
  private static final int BYTE = 3;
  private static final int I16 = 4;
  static final int I32 = 5;
  static final int I64 = 6;
  private static final int DOUBLE = 7;
  static final int BINARY = 8;
  static final int LIST = 9;
  private static final int SET = 10;
  static final int STRUCT = 12;
  static final int LENGTH_FOLLOWS = 15;

  private static final int MAX_DEPTH = 64;
  private static final int WINDOW_BYTES = 1 << 12;

  /** A struct's integers and structs, by their field numbers. */
  record Struct(Map<Integer, Long> numbers, Map<Integer, Struct> structs) {
    /** A field that must be there, and not negative. */
    long count(int field) {
      long count = numbers.getOrDefault(field, -1L);
      if (count < 0) {
        throw new Damage("a page's header lacks a size, or has a negative one");
      }
      return count;
    }
  }

  private final Ranges file;
  private final long end;
  private long position;
  private ByteBuffer window = ByteBuffer.allocate(0);

  ThriftReader(Ranges file, long start, long end) {
    this.file = file;
    this.position = start;
    this.end = end;
  }

  Struct struct() throws IOException {
    return struct(0);
  }

  void skip(long length) {
    if (length < 0 || length > end - position) {
      throw new Damage(
          "%d bytes are declared at byte %d, where %d are left"
              .formatted(length, position, end - position));
    }
    position += length;
    window.position((int) Math.min(window.limit(), window.position() + length));
  }

  private Struct struct(int depth) throws IOException {
    Struct struct = new Struct(new HashMap<>(), new HashMap<>());
    int field = 0;
    for (int header = next(); header != 0; header = next()) {
      field = header >> 4 == 0 ? (int) signed() : field + (header >> 4);
      switch (header & 15) {
        case TRUE, FALSE -> {}
        case I16, I32, I64 -> struct.numbers().put(field, signed());
        case STRUCT -> struct.structs().put(field, struct(deeper(depth)));
        default -> pass(header & 15, depth);
      }
    }
    return struct;
  }

  private void pass(int type, int depth) throws IOException {
    switch (type) {
      case TRUE, FALSE, BYTE -> skip(1);
      case I16, I32, I64 -> unsigned();
      case DOUBLE -> skip(Double.BYTES);
      case BINARY -> skip(unsigned());
      case STRUCT -> struct(deeper(depth));
      case LIST, SET -> {
        int header = next();
        long length = header >> 4 == LENGTH_FOLLOWS ? unsigned() : header >> 4;
        for (long i = 0; i != length; i++) {
          pass(header & 15, deeper(depth));
        }
      }
      default -> throw damage();
    }
  }

  private int deeper(int depth) {
    if (depth == MAX_DEPTH) {
      throw damage();
    }
    return depth + 1;
  }

  private long signed() throws IOException {
    long zigzag = unsigned();
    return zigzag >>> 1 ^ -(zigzag & 1);
  }

  private long unsigned() throws IOException {
    long value = 0;
    for (int shift = 0; shift < Long.SIZE; shift += 7) {
      int part = next();
      value |= (part & 0x7FL) << shift;
      if (part < 0x80) {
        return value;
      }
    }
    throw damage();
  }

  private int next() throws IOException {
    if (position >= end) {
      throw damage();
    }
    if (!window.hasRemaining()) {
      window = file.readRange(position, (int) Math.min(WINDOW_BYTES, end - position));
    }
    position++;
    return Byte.toUnsignedInt(window.get());
  }

  private Damage damage() {
    return new Damage("its metadata is damaged before byte " + position);
  }
}
