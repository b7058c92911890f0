package dev.fuselage.script.internal.run;

import dev.fuselage.script.internal.error.ErrorClass;
import dev.fuselage.script.internal.error.Position;
import dev.fuselage.script.internal.error.PythonError;
import dev.fuselage.script.internal.syntax.Parser;
import dev.fuselage.script.internal.value.Host;
import java.io.File;
import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.util.HashMap;
import java.util.Map;

/**
 * A script and the files beside it. A file is read for each run that imports it, but is translated
 * only when its text has changed, so that runs share its compiled loops.
 */
public final class SourceFiles {
  /** The script's name up to its last separator. */
  private final String directory;

  private final Shortcut.Source shortcuts;
  private final Map<String, Translated> translated = new HashMap<>();

  private record Translated(String source, Executable executable) {}

  public SourceFiles(String scriptName, Shortcut.Source shortcuts) {
    int separator = Math.max(scriptName.lastIndexOf('/'), scriptName.lastIndexOf(File.separator));
    this.directory = scriptName.substring(0, separator + 1);
    this.shortcuts = shortcuts;
  }

  /** Makes a text ready to run. Its errors will give {@code file} as their place. */
  public Executable translate(String source, String file) {
    return new Executable(Parser.parse(source, file), shortcuts);
  }

  /** The path of a module, with no extension. Identifiers cannot lead out of the directory. */
  String stem(String module) {
    return directory + module.replace('.', '/');
  }

  synchronized Executable read(String file, Host host) {
    String source = text(file, host);
    Translated known = translated.get(file);
    if (known == null || !known.source.equals(source)) {
      known = new Translated(source, translate(source, file));
      translated.put(file, known);
    }
    return known.executable;
  }

  private static String text(String file, Host host) {
    try {
      return Files.readString(host.file(file));
    } catch (CharacterCodingException notText) {
      throw ErrorClass.SYNTAX.error("the file is not UTF-8 text").at(Position.startOf(file));
    } catch (IOException failure) {
      throw PythonError.from(failure);
    }
  }
}
