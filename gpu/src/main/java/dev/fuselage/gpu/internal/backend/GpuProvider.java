package dev.fuselage.gpu.internal.backend;

import dev.fuselage.error.DeviceException;
import dev.fuselage.error.MemoryLimitException;
import dev.fuselage.gpu.internal.driver.Dialect;
import dev.fuselage.gpu.internal.driver.Driver;
import dev.fuselage.internal.runtime.Backend;
import dev.fuselage.internal.runtime.BackendProvider;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Finds one dialect's devices once, and keeps a failure of one from the others. */
public abstract sealed class GpuProvider implements BackendProvider
    permits OpenClProvider, CudaProvider {
  private final Dialect dialect;
  private final Supplier<List<Supplier<Driver>>> search;
  private final Map<Integer, Driver> drivers = new HashMap<>();
  private final Map<Integer, GpuBackend> backends = new HashMap<>();
  private @Nullable List<Supplier<Driver>> devices;
  private String absence = "there is none";

  GpuProvider(Dialect dialect, Supplier<List<Supplier<Driver>>> search) {
    this.dialect = dialect;
    this.search = search;
  }

  @Override
  public String name() {
    return dialect.toString();
  }

  @Override
  public int deviceCount() {
    return devices().size();
  }

  @Override
  public boolean isUsable(int index) {
    return obstacleTo(index) == null;
  }

  @Override
  public synchronized Backend backend(int index) {
    int count = deviceCount();
    if (index >= count) {
      throw new IllegalArgumentException(
          count == 0
              ? name() + " is not available: " + absence
              : "there is no device %s:%d; the last is %1$s:%d"
                  .formatted(name(), index, count - 1));
    }
    if (obstacleTo(index) instanceof String reason) {
      throw new IllegalArgumentException(
          "%s:%d is not available: %s".formatted(name(), index, reason));
    }
    return backends.computeIfAbsent(index, _ -> new GpuBackend(driver(index)));
  }

  private @Nullable String obstacleTo(int index) {
    try {
      driver(index);
      return null;
    } catch (DeviceException | MemoryLimitException failure) {
      return String.valueOf(failure.getMessage());
    }
  }

  private synchronized Driver driver(int index) {
    return drivers.computeIfAbsent(index, _ -> devices().get(index).get());
  }

  private synchronized List<Supplier<Driver>> devices() {
    if (devices == null) {
      try {
        devices = search.get();
      } catch (DeviceException | MemoryLimitException failure) {
        absence = String.valueOf(failure.getMessage());
        devices = List.of();
      }
    }
    return devices;
  }
}
