package dev.fuselage.cli;

import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;

/** The text of a script, and what errors call it. */
record Source(String name, String text) {
  static Source ofCode(String code) {
    return new Source("<code>", code);
  }

  static Source read(String file) {
    return Errors.before(
        file,
        () -> {
          try {
            return new Source(file, Files.readString(Path.of(file)));
          } catch (CharacterCodingException e) {
            throw new IllegalArgumentException("the script is not UTF-8 text", e);
          }
        });
  }
}
