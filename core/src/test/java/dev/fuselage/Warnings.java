package dev.fuselage;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.logging.Handler;
import java.util.logging.LogRecord;
import java.util.logging.Logger;

/** Collects what Fuselage logs. */
final class Warnings extends Handler {
  private final List<String> messages = new CopyOnWriteArrayList<>();

  private Warnings() {}

  static List<String> during(Runnable action) {
    Logger logger = Logger.getLogger("dev.fuselage");
    Warnings warnings = new Warnings();
    logger.addHandler(warnings);
    logger.setUseParentHandlers(false);
    try {
      action.run();
    } finally {
      logger.setUseParentHandlers(true);
      logger.removeHandler(warnings);
    }
    return warnings.messages;
  }

  @Override
  public void publish(LogRecord record) {
    messages.add(record.getMessage());
  }

  @Override
  public void flush() {}

  @Override
  public void close() {}
}
