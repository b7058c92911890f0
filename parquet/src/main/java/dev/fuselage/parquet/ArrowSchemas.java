package dev.fuselage.parquet;

import dev.hardwood.metadata.FileMetaData;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import org.apache.arrow.flatbuf.Field;
import org.apache.arrow.flatbuf.Message;
import org.apache.arrow.flatbuf.Schema;

/** Arrow's writers keep their schema in the footer, for what Parquet's own types cannot say. */
final class ArrowSchemas {
  private static final int CONTINUATION = -1;

  private ArrowSchemas() {}

  /**
   * The metadata of a column's Arrow field. A tool that picks other columns may keep the old
   * schema, so the field is found by name.
   */
  static Map<String, String> metadata(FileMetaData footer, String column) {
    Map<String, String> metadata = new HashMap<>();
    String encoded = footer.keyValueMetadata().get("ARROW:schema");
    if (encoded == null) {
      return metadata;
    }
    ByteBuffer bytes =
        ByteBuffer.wrap(Base64.getDecoder().decode(encoded)).order(ByteOrder.LITTLE_ENDIAN);
    bytes.position((bytes.getInt(0) == CONTINUATION ? 2 : 1) * Integer.BYTES);
    var schema = (Schema) Message.getRootAsMessage(bytes).header(new Schema());
    for (int at = 0; at < schema.fieldsLength(); at++) {
      Field field = schema.fields(at);
      for (int i = 0; column.equals(field.name()) && i < field.customMetadataLength(); i++) {
        metadata.put(field.customMetadata(i).key(), field.customMetadata(i).value());
      }
    }
    return metadata;
  }
}
