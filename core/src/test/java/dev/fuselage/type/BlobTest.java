package dev.fuselage.type;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fuselage.error.DTypeException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;

class BlobTest {
  record Node(int index, int next, byte tag) {}

  private static final BlobType INTS = BlobType.array(BlobType.of(DType.INT32));
  private static final BlobType NODES = BlobType.slots(BlobType.of(Node.class));
  private static final BlobType TABLE =
      BlobType.composite(
          "Table", BlobType.array(INTS).as("rows"), BlobType.of(DType.INT32).as("last"));

  private static MemorySegment ints(int... values) {
    return MemorySegment.ofArray(values);
  }

  private static BlobArray nodes(int capacity) {
    return NODES.allocate(Arena.ofAuto(), capacity).asArray();
  }

  @Test
  void writesTheDocumentedFormat() {
    int[] memory = new int[12];
    Arrays.fill(memory, 9);
    Blob table = TABLE.initialize(ints(memory), 2, 2);
    table.array("rows").add().asArray().add().set(7);
    table.member("last").set(5);
    assertThat(memory).containsExactly(2, 1, 2, 1, 7, 0, 2, 0, 0, 0, 5, 9);
    assertThat(TABLE.wrap(ints(memory)).byteSize()).isEqualTo(TABLE.byteSize(2, 2)).isEqualTo(44);
  }

  @Test
  void skipsFreeSlotsAndUsesThemAgain() {
    BlobArray nodes = nodes(3);
    for (int i = 0; i < 3; i++) {
      nodes.add().member("tag").set((byte) (10 + i));
    }
    assertThatThrownBy(nodes::take).hasMessage("all 3 items of the array are in use");
    nodes.free(1);
    assertThat(nodes)
        .extracting(node -> node.get(Node.class))
        .containsExactly(new Node(0, 0, (byte) 10), new Node(2, 0, (byte) 12));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> nodes.free(1))
        .withMessage("item 1 is free");
    assertThat(nodes.add().get(Node.class)).isEqualTo(new Node(1, 0, (byte) 0));
  }

  @Test
  void chainsSlotsIntoLists() {
    BlobArray nodes = nodes(5);
    int first = nodes.push(nodes.push(BlobArray.NONE, "next"), "next");
    int second = nodes.push(BlobArray.NONE, "next");
    int middle = nodes.insertAfter(first, "next");
    assertThat(nodes.chain(first, "next")).containsExactly(1, 3, 0);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> nodes.remove(first, second, "next"))
        .withMessageContaining("not in the list");
    assertThat(nodes.chain(nodes.remove(first, middle, "next"), "next")).containsExactly(1, 0);
    assertThat(nodes.remove(second, second, "next")).isEqualTo(BlobArray.NONE);
    assertThat(nodes.count()).isEqualTo(2);

    nodes.item(0).member("next").set(first);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> nodes.chain(first, "next"))
        .withMessageContaining("comes back to item 1");
  }

  @Test
  void refusesCountsThatDoNotFit() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> INTS.wrap(ints(1)))
        .withMessageContaining("memory ends at 4");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> INTS.wrap(ints(1, 2, 0)))
        .withMessageContaining("count of 2 and a capacity of 1");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> INTS.wrap(ints(-1, 0)))
        .withMessageContaining("capacity of -1");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> INTS.wrap(ints(Integer.MAX_VALUE, 0, 0)))
        .withMessageContaining("only 4 bytes follow");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> TABLE.wrap(ints(2, 0, 1, 0, 0, 0, 0, 0, 0)))
        .withMessageContaining("item 1 has 8");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> BlobType.slots(BlobType.of(DType.INT32)).wrap(ints(2, 2, 0, -1)))
        .withMessageContaining("1 slots are taken");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> TABLE.initialize(ints(0, 0), 1, 1))
        .withMessageContaining("does not fit");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> TABLE.byteSize(1))
        .withMessageContaining("needs 2 capacities");
    assertThatThrownBy(() -> BlobType.slots(BlobType.of(DType.INT64)))
        .isInstanceOf(DTypeException.class);
  }

  @Test
  void aDamagedBlobIsRefusedOrStaysInsideItsMemory() {
    RandomTypes types = new RandomTypes(2);
    Random random = new Random(3);
    int refused = 0;
    for (int i = 0; i < 2000; i++) {
      BlobType type = types.blob();
      MemorySegment memory = type.allocate(Arena.ofAuto(), types.capacities(type)).memory();
      memory.set(
          ValueLayout.JAVA_BYTE, random.nextLong(memory.byteSize()), (byte) random.nextInt());
      try {
        assertThat(type.wrap(memory).byteSize()).isLessThanOrEqualTo(memory.byteSize());
      } catch (IllegalArgumentException expected) {
        refused++;
      }
    }
    assertThat(refused).isBetween(100, 1900);
  }
}
