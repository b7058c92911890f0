package dev.fuselage.internal.io.csv;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TableFileTest {
  @Test
  void aFileTooLongToKeepIsReadAgainUnlessItHasChanged(@TempDir Path folder) throws IOException {
    Path path = Files.writeString(folder.resolve("t.csv"), "v\nowl\n");
    TableFile file = new TableFile(path, /* mostBytesKept= */ 5);
    try (InputStream in = file.openAndKeep()) {
      assertThat(in).hasContent("v\nowl\n");
    }
    try (InputStream in = file.openAgain()) {
      assertThat(in).hasContent("v\nowl\n");
    }
    InputStream underWay = file.openAgain();
    Files.writeString(path, "v\nwren\n");
    assertThatThrownBy(underWay::close).hasMessageContaining("has changed");
    assertThatThrownBy(file::openAgain).hasMessageContaining("has changed");
  }
}
