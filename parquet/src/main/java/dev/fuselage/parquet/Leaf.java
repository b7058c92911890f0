package dev.fuselage.parquet;

import dev.fuselage.internal.columnar.Cells;
import dev.fuselage.internal.columnar.Labels;
import dev.fuselage.internal.columnar.Lists;
import dev.fuselage.internal.columnar.NoArrayForm;
import dev.fuselage.io.Table;
import dev.hardwood.metadata.ColumnMetaData;
import dev.hardwood.metadata.RepetitionType;
import dev.hardwood.metadata.RowGroup;
import dev.hardwood.reader.ColumnReader;
import dev.hardwood.schema.SchemaNode;
import java.util.ArrayList;
import java.util.List;

/**
 * The values of a column, and the lists around them.
 *
 * @param index its place among the file's leaves
 * @param lists whether each list may be null, from the outermost
 */
record Leaf(int index, ValueType type, boolean optional, List<Boolean> lists) {

  /** A repeated field that is no part of a LIST is, in older files, a list by itself. */
  static Leaf of(SchemaNode field) {
    List<Boolean> lists = new ArrayList<>();
    SchemaNode node = field;
    if (field.repetitionType() == RepetitionType.REPEATED) {
      lists.add(false);
    }
    while (node instanceof SchemaNode.GroupNode group) {
      if (!group.isList() || group.getListElement() == null) {
        String content = group.isMap() ? "maps" : group.isVariant() ? "variants" : "structs";
        throw new NoArrayForm(lists.isEmpty() ? content : "lists of " + content);
      }
      lists.add(group.repetitionType() == RepetitionType.OPTIONAL);
      node = group.getListElement();
    }
    var leaf = (SchemaNode.PrimitiveNode) node;
    ValueType type = ValueType.of(leaf.type(), leaf.logicalType());
    if (!lists.isEmpty() && type.kind() != Table.Kind.NUMBERS) {
      throw new NoArrayForm(type.kind() == Table.Kind.TEXT ? "lists of text" : "lists of times");
    }
    if (lists.size() != leaf.maxRepetitionLevel()) {
      throw new NoArrayForm("lists of an irregular form");
    }
    return new Leaf(
        leaf.columnIndex(), type, leaf.repetitionType() == RepetitionType.OPTIONAL, lists);
  }

  ColumnMetaData chunkIn(RowGroup group) {
    return group.columns().get(index).metaData();
  }

  /** A copy of the reader's current batch. */
  Cells decode(ColumnReader batch, Labels labels) {
    Cells cells = new BatchValues(type, batch).decode(labels);
    for (int layer = batch.getLayerCount() - 1; layer >= 0; layer--) {
      int[] offsets = batch.getLayerOffsets(layer);
      cells =
          Lists.of(
              cells, offsets.length - 1, batch.getLayerValidity(layer)::isNull, at -> offsets[at]);
    }
    return cells;
  }
}
