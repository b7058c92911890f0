package dev.fuselage.arrow.internal.ipc;

import dev.fuselage.internal.columnar.Damage;
import dev.fuselage.internal.columnar.NoArrayForm;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.arrow.flatbuf.Endianness;
import org.apache.arrow.flatbuf.Field;
import org.apache.arrow.flatbuf.Schema;
import org.apache.arrow.flatbuf.Type;

/** The fields of a schema. Each is converted alone, so that one of an odd type hides no other. */
final class Fields {
  private static final int MAX_DEPTH = 64;

  private final Schema schema;
  private final List<String> names;
  private int budget;

  Fields(Schema schema) {
    if (schema.endianness() != Endianness.Little) {
      throw new Damage("it is big-endian, which is not supported");
    }
    this.schema = schema;
    this.budget = schema.getByteBuffer().capacity();
    for (int column = 0; column < schema.fieldsLength(); column++) {
      requireTree(raw(column), 1);
    }
    this.names =
        IntStream.range(0, schema.fieldsLength())
            .mapToObj(column -> Objects.requireNonNullElse(raw(column).name(), ""))
            .toList();
  }

  List<String> names() {
    return names;
  }

  Field raw(int column) {
    return schema.fields(column);
  }

  org.apache.arrow.vector.types.pojo.Field typed(int column) {
    requireConvertible(raw(column));
    return org.apache.arrow.vector.types.pojo.Field.convertField(raw(column));
  }

  /** Damaged offsets can make a field its own child. */
  private void requireTree(Field field, int depth) {
    if (depth > MAX_DEPTH || budget-- == 0) {
      throw new Damage("its schema is damaged, or nested over " + MAX_DEPTH + " deep");
    }
    for (int i = 0; i < field.childrenLength(); i++) {
      requireTree(field.children(i), depth + 1);
    }
  }

  /** To convert a union, Arrow allocates whatever length the file declares for it. */
  private static void requireConvertible(Field field) {
    int type = field.typeType();
    if (type == Type.Union || type <= Type.NONE || type > Type.LargeListView) {
      throw new NoArrayForm(type == Type.Union ? "unions" : "an unknown type, number " + type);
    }
    for (int i = 0; i < field.childrenLength(); i++) {
      requireConvertible(field.children(i));
    }
  }
}
