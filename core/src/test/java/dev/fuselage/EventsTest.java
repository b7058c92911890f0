package dev.fuselage;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import jdk.jfr.Recording;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the JDK Flight Recorder sees. */
class EventsTest {
  @Test
  void aLoopOverSizesAndScalarsRunsManyKernelsAndCompilesFew(@TempDir Path folder)
      throws IOException {
    try (Recording recording = new Recording()) {
      recording.start();
      // Events are told apart by their thread, and any worker may be the one that compiles.
      Device.cpu()
          .withThreads(1)
          .withSimd(Device.Simd.NEVER)
          .run(
              () ->
                  IntStream.range(0, 50)
                      .forEach(
                          i ->
                              Nd.arange(100_000 + i)
                                  .bitwiseXor(i + 7)
                                  .bitwiseCount()
                                  .mul(3)
                                  .cumsum()
                                  .eval()));
      recording.dump(folder.resolve("run.jfr"));
    }
    Map<String, List<RecordedEvent>> events =
        RecordingFile.readAllEvents(folder.resolve("run.jfr")).stream()
            .filter(
                event ->
                    event.getThread() != null
                        && event.getThread().getJavaThreadId() == Thread.currentThread().threadId())
            .collect(Collectors.groupingBy(event -> event.getEventType().getName()));
    assertThat(events.get("dev.fuselage.KernelRun"))
        .hasSize(50)
        .allMatch(event -> event.getString("device").contains("no SIMD"));
    assertThat(events.get("dev.fuselage.KernelCompile"))
        .hasSizeBetween(1, 8)
        .allMatch(event -> event.getString("target").equals("scalar"));
  }
}
