package dev.fuselage.script.internal.numpy;

import dev.fuselage.io.ArrayFormat;
import dev.fuselage.script.internal.error.ErrorClass;
import dev.fuselage.script.internal.value.PyObject;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** How one run prints arrays, and the functions that change it. */
public final class PrintOptions {
  /** A value is printed from many places that know of no run. */
  private static final ScopedValue<PrintOptions> CURRENT = ScopedValue.newInstance();

  private static final String OPTIONS =
      "precision=, threshold=, edgeitems=, linewidth=, suppress=, nanstr!'nan', infstr!'inf',"
          + " formatter!, sign!'-', floatmode!'maxprec', *, legacy!False, override_repr!";

  private volatile ArrayFormat format = ArrayFormat.DEFAULT;

  /** Does work with these options in force. */
  public <T> T apply(Supplier<T> work) {
    return ScopedValue.where(CURRENT, this).call(work::get);
  }

  /** The format of the run that this thread is working for. */
  static ArrayFormat format() {
    return CURRENT.isBound() ? CURRENT.get().format : ArrayFormat.DEFAULT;
  }

  static @Nullable Object define(String name) {
    return switch (name) {
      case "set_printoptions" -> Args.procedure(name, OPTIONS, PrintOptions::set);
      case "printoptions" -> Args.function(name, OPTIONS, Temporary::new);
      case "array2string" ->
          Args.function(
              name,
              "a, max_line_width=, precision=, suppress_small=, separator!' ', prefix!'', *,"
                  + " formatter!, threshold=, edgeitems=, sign!'-', floatmode!'maxprec',"
                  + " suffix!'', legacy!False",
              a -> changed(a, "max_line_width", "suppress_small").str(a.array()));
      default -> null;
    };
  }

  private static void set(Args a) {
    CURRENT.get().format = changed(a, "linewidth", "suppress");
  }

  private static ArrayFormat changed(Args a, String width, String suppress) {
    ArrayFormat format = format();
    if (a.has("precision")) {
      format = format.withPrecision(a.integer("precision"));
    }
    if (a.has("threshold")) {
      if (Double.isNaN(a.real("threshold"))) {
        throw ErrorClass.VALUE.error("the threshold is NaN; use np.inf to print every element");
      }
      format = format.withThreshold((long) a.real("threshold")); // np.inf asks for everything
    }
    if (a.has("edgeitems")) {
      format = format.withEdgeItems(a.integer("edgeitems"));
    }
    if (a.has(width)) {
      format = format.withLineWidth((int) a.real(width));
    }
    return a.has(suppress) ? format.withSuppress(a.flag(suppress)) : format;
  }

  private record Temporary(Args options) implements PyObject {
    @Override
    public String typeName() {
      return "printoptions";
    }

    @Override
    public Runnable enter() {
      ArrayFormat before = format();
      set(options);
      return () -> CURRENT.get().format = before;
    }
  }
}
