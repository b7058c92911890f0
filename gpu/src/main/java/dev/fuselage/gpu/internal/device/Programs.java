package dev.fuselage.gpu.internal.device;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.fuselage.error.DeviceException;
import dev.fuselage.gpu.internal.code.Skeleton;
import dev.fuselage.gpu.internal.driver.Capabilities;
import dev.fuselage.gpu.internal.driver.Driver;
import dev.fuselage.internal.runtime.Events;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The compiled code of one device, kept in memory and on disk. */
public final class Programs {
  private static final int MOST_KERNELS = 1024;

  private final Driver driver;
  private final Optional<DiskCache> disk;
  private final Cache<String, Driver.Entry> kernels =
      Caffeine.newBuilder().maximumSize(MOST_KERNELS).executor(Runnable::run).build();

  public Programs(Driver driver, Optional<DiskCache> disk) {
    this.driver = driver;
    this.disk = disk;
  }

  /** The kernel {@code run} of a body that the back end generated. */
  public Driver.Entry kernel(String body) {
    return kernels.get(body, _ -> requireNonNull(build(prelude() + body).entry("run")));
  }

  /** The bodies of the kernels that are in memory. */
  public Set<String> bodies() {
    return Set.copyOf(kernels.asMap().keySet());
  }

  private String prelude() {
    return driver.capabilities().hasFloat64()
        ? Skeleton.prelude(driver.dialect())
        : Skeleton.emulatingPrelude(driver.dialect());
  }

  private Driver.Program build(String source) {
    Capabilities device = driver.capabilities();
    List<String> options = device.exactOptions();
    String key = String.join("\n", device.name(), device.version(), options.toString(), source);
    Optional<Driver.Program> kept =
        disk.flatMap(cache -> cache.get(key)).flatMap(binary -> load(binary, options));
    if (kept.isPresent()) {
      return kept.get();
    }
    Driver.Program program =
        Events.compiling(driver.dialect().toString(), () -> driver.compile(source, options));
    disk.ifPresent(cache -> cache.put(key, program.binary()));
    return program;
  }

  /** A driver may refuse a sound entry, as after an update that kept its version. */
  private Optional<Driver.Program> load(byte[] binary, List<String> options) {
    try {
      return Optional.of(driver.load(binary, options));
    } catch (DeviceException refused) {
      return Optional.empty();
    }
  }
}
