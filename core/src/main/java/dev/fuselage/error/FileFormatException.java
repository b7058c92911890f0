package dev.fuselage.error;

/**
 * A file whose content is damaged, ambiguous or of a kind that has no array form. It is NumPy's
 * {@code ValueError}; a file that cannot be read at all gives an {@link java.io.IOException}.
 *
 * {@snippet :
 * try {
 *   Npy.load(new ByteArrayInputStream(new byte[16]));
 * } catch (FileFormatException notNpy) {
 *   IO.println(notNpy.getMessage());
 * }
 * }
 */
public final class FileFormatException extends IllegalArgumentException {
  private static final long serialVersionUID = 1L;

  /** Creates the exception, whose message is {@code source: problem}. */
  public FileFormatException(String source, String problem) {
    super(source + ": " + problem);
  }
}
