package dev.fuselage.internal.io.picture;

/**
 * The optional module that ImageIO is in. It needs no flag on the module path: it provides a
 * service that java.base uses, so the runtime resolves it wherever the image has it.
 */
public final class Desktop {
  private Desktop() {}

  /** Call this before any class that uses the module is loaded. */
  public static void require() {
    if (ModuleLayer.boot().findModule("java.desktop").isEmpty()) {
      throw new UnsupportedOperationException(
          "pictures need the module java.desktop, which this Java runtime lacks; add it to jlink's"
              + " --add-modules, or use a full JDK");
    }
  }
}
