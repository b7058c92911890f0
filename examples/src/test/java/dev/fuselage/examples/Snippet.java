package dev.fuselage.examples;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A block of Java in the docs, which starts at {@code line} of {@code file}. */
record Snippet(Path file, int line, String code) {
  /** The project's root: the nearest directory above that holds the launcher. */
  static final Path ROOT =
      Stream.iterate(Path.of("").toAbsolutePath(), Path::getParent)
          .filter(directory -> Files.exists(directory.resolve("config/startup.jsh")))
          .findFirst()
          .orElseThrow();

  private static final Pattern FENCED = Pattern.compile("(?ms)^ *```java\\n(.*?)^ *```");
  private static final Pattern JAVADOC =
      Pattern.compile(
          "(?ms)(?:<pre>\\{@code|\\{@snippet(?: lang=\"?java\"?)? :) *\\n(.*?)^ *\\* }(?:</pre>)?$(?=\\n *\\*(?:/|\\n *\\* (?:<p>|@)))");
  private static final Pattern JAVADOC_MARGIN = Pattern.compile("(?m)^ *\\*");

  static List<Snippet> inMarkdown(Path file) {
    return find(file, FENCED);
  }

  static List<Snippet> inJavadoc(Path file) {
    return find(file, JAVADOC).stream()
        .map(it -> new Snippet(file, it.line, JAVADOC_MARGIN.matcher(it.code).replaceAll("")))
        .toList();
  }

  private static List<Snippet> find(Path file, Pattern block) {
    try {
      String text = Files.readString(file);
      return block
          .matcher(text)
          .results()
          .map(it -> new Snippet(file, lineAt(text, it.start(1)), it.group(1)))
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static int lineAt(String text, int offset) {
    return 1 + (int) text.chars().limit(offset).filter(c -> c == '\n').count();
  }

  @Override
  public String toString() {
    return ROOT.relativize(file) + ":" + line;
  }
}
