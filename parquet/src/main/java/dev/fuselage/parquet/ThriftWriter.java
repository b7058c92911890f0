package dev.fuselage.parquet;

import static dev.fuselage.parquet.ThriftReader.BINARY;
import static dev.fuselage.parquet.ThriftReader.I32;
import static dev.fuselage.parquet.ThriftReader.I64;
import static dev.fuselage.parquet.ThriftReader.LENGTH_FOLLOWS;
import static dev.fuselage.parquet.ThriftReader.LIST;
import static dev.fuselage.parquet.ThriftReader.STRUCT;

import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Writes Thrift's compact protocol, for a footer. A struct is a map from field numbers to ints,
 * longs, strings, structs and lists.
 */
final class ThriftWriter {

  private final ByteArrayOutputStream out = new ByteArrayOutputStream();

  private ThriftWriter() {}

  static byte[] encode(Map<Integer, ?> struct) {
    ThriftWriter writer = new ThriftWriter();
    writer.write(struct);
    return writer.out.toByteArray();
  }

  private void write(Object value) {
    switch (value) {
      case Number number -> varint(number.longValue() << 1 ^ number.longValue() >> 63);
      case String text -> {
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        varint(bytes.length);
        out.writeBytes(bytes);
      }
      case List<?> items -> {
        out.write(LENGTH_FOLLOWS << 4 | (items.isEmpty() ? I32 : typeOf(items.getFirst())));
        varint(items.size());
        items.forEach(this::write);
      }
      default -> {
        int previous = 0;
        for (Map.Entry<?, ?> field : new TreeMap<>((Map<?, ?>) value).entrySet()) {
          int number = (Integer) field.getKey();
          out.write((number - previous) << 4 | typeOf(field.getValue()));
          write(field.getValue());
          previous = number;
        }
        out.write(0);
      }
    }
  }

  private void varint(long value) {
    long rest = value;
    for (; rest >>> 7 != 0; rest >>>= 7) {
      out.write((int) rest | 0x80);
    }
    out.write((int) rest);
  }

  private static int typeOf(Object value) {
    return switch (value) {
      case Integer _ -> I32;
      case Long _ -> I64;
      case String _ -> BINARY;
      case List<?> _ -> LIST;
      default -> STRUCT;
    };
  }
}
