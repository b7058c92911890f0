package dev.fuselage;

import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Fails a test in which any lambda runs as plain Java. */
final class Compiled implements BeforeEachCallback, AfterEachCallback {
  @Override
  public void beforeEach(ExtensionContext context) {
    System.setProperty("fuselage.fallback", "fail");
  }

  @Override
  public void afterEach(ExtensionContext context) {
    System.clearProperty("fuselage.fallback");
  }
}
