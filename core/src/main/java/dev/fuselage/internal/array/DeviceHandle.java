package dev.fuselage.internal.array;

import dev.fuselage.Device;
import dev.fuselage.DeviceLayout;
import dev.fuselage.internal.cpu.CpuBackend;
import dev.fuselage.internal.cpu.machine.Simd;
import dev.fuselage.internal.cpu.machine.Tier;
import dev.fuselage.internal.memory.Settings;
import dev.fuselage.internal.memory.Threshold;
import dev.fuselage.internal.runtime.Backend;
import dev.fuselage.internal.runtime.BackendProvider;
import dev.fuselage.internal.runtime.ShortLoops;
import dev.fuselage.type.CDeclarations;
import dev.fuselage.type.CDialect;
import dev.fuselage.type.StructType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.SequencedMap;
import java.util.ServiceLoader;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A device and its back end. */
public record DeviceHandle(
    String name, int threads, Device.Simd simd, boolean lazy, Backend backend) implements Device {
  private static final ScopedValue<DeviceHandle> SCOPED = ScopedValue.newInstance();
  private static volatile @Nullable DeviceHandle byDefault;

  public static DeviceHandle named(String name) {
    int threads = Settings.count("THREADS", Runtime.getRuntime().availableProcessors());
    return create(name, threads, Settings.choice("SIMD", Simd.AUTO), Threshold.plansEverything());
  }

  public static DeviceHandle current() {
    DeviceHandle scoped = scoped();
    return scoped != null ? scoped : byDefault();
  }

  public static List<Device> available() {
    List<Device> devices = new ArrayList<>(List.of(named("cpu")));
    for (BackendProvider provider : Providers.ALL) {
      for (int index = 0; index < provider.deviceCount(); index++) {
        if (provider.isUsable(index)) {
          devices.add(named(provider.name() + ":" + index));
        }
      }
    }
    return List.copyOf(devices);
  }

  public static SequencedMap<String, String> unavailable() {
    SequencedMap<String, String> reasons = new LinkedHashMap<>();
    List<String> names = new ArrayList<>(List.of("opencl", "cuda"));
    for (BackendProvider provider : Providers.ALL) {
      for (int index = 1; index < provider.deviceCount(); index++) {
        names.add(provider.name() + ":" + index);
      }
    }
    for (String name : names) {
      try {
        named(name);
      } catch (IllegalArgumentException missing) {
        reasons.put(name, String.valueOf(missing.getMessage()));
      }
    }
    return Collections.unmodifiableSequencedMap(reasons);
  }

  /** The device of the innermost {@link #call} on this thread, if there is one. */
  static @Nullable DeviceHandle scoped() {
    return SCOPED.isBound() ? SCOPED.get() : null;
  }

  static DeviceHandle byDefault() {
    DeviceHandle device = byDefault;
    if (device == null) {
      device = named(Objects.requireNonNullElse(Settings.get("DEVICE"), "cpu"));
      byDefault = device;
    }
    return device;
  }

  @Override
  public String description() {
    return backend.toString();
  }

  @Override
  public Device withThreads(int count) {
    if (count < 1) {
      throw new IllegalArgumentException("a device needs at least 1 thread, not " + count);
    }
    return create(name, count, simd, lazy);
  }

  @Override
  public Device withSimd(Simd choice) {
    return create(name, threads, choice, lazy);
  }

  /** As {@link Device#alwaysLazy}. */
  public Device withNothingAtTheCall() {
    return new DeviceHandle(name, threads, simd, true, backend);
  }

  /** What does small work at the call, or null if that stays lazy. */
  @Nullable ShortLoops loopsAtTheCall() {
    return lazy ? null : backend.shortLoops();
  }

  @Override
  public DeviceLayout layoutOf(StructType type) {
    return backend instanceof StructProbe probe
        ? probe.layoutOf(type)
        : new DeviceLayout(
            type.aligned(), CDeclarations.of(CDialect.C99).add(type.aligned()).source());
  }

  @Override
  public void finish() {
    backend.finish();
  }

  @Override
  public <T> T call(Supplier<T> action) {
    return ScopedValue.where(SCOPED, this).call(action::get);
  }

  @Override
  public String toString() {
    return name;
  }

  private static DeviceHandle create(String name, int threads, Simd simd, boolean lazy) {
    if (name.equals("cpu") || name.equals("cpu:0")) {
      return new DeviceHandle(
          "cpu", threads, simd, lazy, new CpuBackend(threads, Tier.valueOf(simd.name())));
    }
    for (BackendProvider provider : Providers.ALL) {
      if (name.matches(provider.name() + "(:[0-9]{1,4})?")) {
        int index =
            name.contains(":") ? Integer.parseInt(name.substring(name.indexOf(':') + 1)) : 0;
        return new DeviceHandle(
            provider.name() + (index == 0 ? "" : ":" + index),
            threads,
            simd,
            lazy,
            provider.backend(index));
      }
    }
    String choices =
        Providers.ALL.isEmpty()
            ? "only cpu is built in; opencl and cuda need the library dev.fuselage:fuselage-gpu"
            : Providers.ALL.stream()
                .map(BackendProvider::name)
                .collect(
                    Collectors.joining(
                        ", ", "the devices are cpu, ", ", with :N for one of several"));
    throw new IllegalArgumentException("there is no device '" + name + "': " + choices);
  }

  /** Loaded only when a device other than the CPU is asked for. */
  private static final class Providers {
    static final List<BackendProvider> ALL =
        ServiceLoader.load(BackendProvider.class, DeviceHandle.class.getClassLoader()).stream()
            .map(ServiceLoader.Provider::get)
            .toList();
  }
}
