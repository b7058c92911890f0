package dev.fuselage.gpu.internal.driver;

import dev.fuselage.error.DeviceException;
import dev.fuselage.internal.memory.Settings;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.LongConsumer;

/** A loaded C library. Every argument and result travels as a long, pointers too. */
@SuppressWarnings("restricted")
public final class NativeLibrary {
  private final String name;
  private final SymbolLookup symbols;
  private final Map<NativeFunction, MethodHandle> handles = new ConcurrentHashMap<>();

  private NativeLibrary(String name) {
    this.name = name;
    this.symbols = SymbolLookup.libraryLookup(name, Arena.global());
  }

  /**
   * Loads the library that the setting names, or else the first of its usual names that loads.
   *
   * @param advice what to install if there is none
   * @throws DeviceException if there is none
   */
  public static NativeLibrary load(String setting, List<String> usualNames, String advice) {
    String chosen = Settings.get(setting);
    for (String name : chosen == null ? usualNames : List.of(chosen)) {
      try {
        return new NativeLibrary(name);
      } catch (IllegalArgumentException notFound) {
        // The next name may load.
      } catch (IllegalCallerException denied) {
        throw new DeviceException(
            "the JVM denies native access; start it with --enable-native-access=dev.fuselage.gpu (or ALL-UNNAMED on the class path)");
      }
    }
    throw new DeviceException(
        chosen == null
            ? "%s was not found; %s, or set FUSELAGE_%s to the library's path"
                .formatted(usualNames.getFirst(), advice, setting)
            : "FUSELAGE_%s is '%s', which is no library that can be loaded"
                .formatted(setting, chosen));
  }

  public boolean has(NativeFunction function) {
    return symbols.find(function.symbol()).isPresent();
  }

  public long call(NativeFunction function, long... arguments) {
    MethodHandle handle = handles.computeIfAbsent(function, this::link);
    try {
      return (long) handle.invokeExact(arguments);
    } catch (RuntimeException | Error unchecked) {
      throw unchecked;
    } catch (Throwable impossible) {
      throw new LinkageError(function.symbol() + " threw a checked exception", impossible);
    }
  }

  /**
   * The unsigned integer or the pointer that {@code call} stores at the address that it is given.
   */
  public static long output(LongConsumer call) {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment cell = arena.allocate(ValueLayout.JAVA_LONG);
      call.accept(cell.address());
      return cell.get(ValueLayout.JAVA_LONG, 0);
    }
  }

  /** The bytes that {@code call} stores at the address that it is given. */
  public static byte[] bytes(long count, LongConsumer call) {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment cells = arena.allocate(count);
      call.accept(cells.address());
      return cells.toArray(ValueLayout.JAVA_BYTE);
    }
  }

  /** The C string, of at most {@code count} bytes, that {@code call} stores. */
  public static String text(long count, LongConsumer call) {
    return MemorySegment.ofArray(bytes(count + 1, call)).getString(0).strip();
  }

  /** The C string at an address. */
  public static String textAt(long address) {
    return memoryAt(address, Long.MAX_VALUE).getString(0);
  }

  public static MemorySegment memoryAt(long address, long byteSize) {
    return MemorySegment.ofAddress(address).reinterpret(byteSize);
  }

  private MethodHandle link(NativeFunction function) {
    MemorySegment address =
        symbols
            .find(function.symbol())
            .orElseThrow(
                () ->
                    new DeviceException(
                        name
                            + " has no function "
                            + function.symbol()
                            + ": it is too old, or the wrong library"));
    MemoryLayout[] layouts =
        function
            .signature()
            .chars()
            .mapToObj(kind -> kind == 'i' ? ValueLayout.JAVA_INT : ValueLayout.JAVA_LONG)
            .toArray(MemoryLayout[]::new);
    int count = layouts.length - 1;
    MethodHandle exact =
        Linker.nativeLinker()
            .downcallHandle(
                address,
                FunctionDescriptor.of(layouts[0], Arrays.copyOfRange(layouts, 1, layouts.length)));
    MethodType allLongs = MethodType.methodType(long.class, Collections.nCopies(count, long.class));
    return MethodHandles.explicitCastArguments(exact, allLongs).asSpreader(long[].class, count);
  }
}
