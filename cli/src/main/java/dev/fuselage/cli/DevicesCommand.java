package dev.fuselage.cli;

import dev.fuselage.Device;
import picocli.CommandLine.Command;

/** {@code fuselage devices}. */
@Command(
    name = "devices",
    description = "Lists the devices that --device can name.",
    footer = "  fuselage devices")
final class DevicesCommand implements Runnable {
  @Override
  public void run() {
    for (Device device : Device.available()) {
      System.out.printf("%-9s %s%n", device.name(), device.description());
    }
    Device.unavailable().forEach((name, reason) -> System.out.printf("%-9s %s%n", name, reason));
  }
}
