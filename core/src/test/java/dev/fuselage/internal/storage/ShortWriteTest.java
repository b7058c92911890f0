package dev.fuselage.internal.storage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fuselage.internal.cpu.CpuBackend;
import dev.fuselage.internal.cpu.machine.Tier;
import dev.fuselage.internal.graph.Node;
import dev.fuselage.internal.memory.Buffer;
import dev.fuselage.internal.memory.Element;
import dev.fuselage.internal.memory.Layout;
import dev.fuselage.internal.memory.LoopOperands;
import dev.fuselage.internal.runtime.ShortLoops;
import dev.fuselage.internal.scalar.ScalarFunction;
import dev.fuselage.internal.scalar.ScalarType;
import java.util.List;
import org.junit.jupiter.api.Test;

class ShortWriteTest {
  @Test
  void waitsForAReaderThatMayBeUploadingTheBuffer() throws InterruptedException {
    long[] elements = new long[2];
    Buffer buffer = Buffer.ofArray(elements);
    Element element = Element.of(ScalarType.I64);
    Destination first =
        new Destination(Storage.of(Node.stored(element, 2, buffer)), element, Layout.SCALAR);
    LoopOperands seven = new LoopOperands(2);
    seven.setScalar(0, ScalarType.I64, 7);
    ScalarFunction copy = ScalarFunction.identity(List.of(ScalarType.I64));
    ShortLoops loops = new CpuBackend(1, Tier.NEVER).shortLoops();

    long stamp = buffer.guard().lock().readLock();
    Thread writer =
        Thread.ofPlatform()
            .daemon()
            .start(
                () -> {
                  synchronized (first.storage()) {
                    ShortWrite.tryToStore(first, copy, seven, loops);
                  }
                });
    while (writer.isAlive() && writer.getState() != Thread.State.WAITING) {
      Thread.onSpinWait();
    }
    assertThat(elements).containsExactly(0, 0);
    buffer.guard().lock().unlockRead(stamp);
    writer.join();
    assertThat(elements).containsExactly(7, 0);
  }
}
