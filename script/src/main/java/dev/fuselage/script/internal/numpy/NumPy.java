package dev.fuselage.script.internal.numpy;

import dev.fuselage.Ufunc;
import dev.fuselage.script.internal.value.Namespace;
import dev.fuselage.script.internal.value.PyObject;
import dev.fuselage.script.internal.value.Singleton;
import org.jspecify.annotations.Nullable;

/** The modules {@code numpy} and {@code scipy}, of which there is only {@code special.erf}. */
public final class NumPy {
  public static final Namespace NAMESPACE = new Namespace("numpy", NumPy::define);
  public static final Namespace SCIPY =
      only("scipy", "special", only("scipy.special", "erf", new UfuncValue(Ufunc.ERF)));

  private NumPy() {}

  static Namespace only(String module, String member, Object value) {
    return new Namespace(module, name -> name.equals(member) ? value : null);
  }

  private static @Nullable Object define(String name) {
    return switch (name) {
      case "pi" -> Math.PI;
      case "e" -> Math.E;
      case "inf" -> Double.POSITIVE_INFINITY;
      case "nan" -> Double.NaN;
      case "newaxis" -> Singleton.NONE;
      case "random" -> new Namespace("numpy.random", RandomFunctions::define);
      case "linalg" -> new Namespace("numpy.linalg", ProductFunctions::defineLinalg);
      case "errstate" -> Args.function(name, "**settings", _ -> new NoWarnings());
      case "seterr" -> Args.procedure(name, "**settings", _ -> {});
      default -> function(name);
    };
  }

  private static @Nullable Object function(String name) {
    Object found = UfuncValue.define(name);
    found = found != null ? found : CreationFunctions.define(name);
    found = found != null ? found : ReductionFunctions.define(name);
    found = found != null ? found : ElementFunctions.define(name);
    found = found != null ? found : DTypeFunctions.define(name);
    found = found != null ? found : ShapeFunctions.define(name);
    found = found != null ? found : IndexFunctions.define(name);
    found = found != null ? found : OrderFunctions.define(name);
    found = found != null ? found : ProductFunctions.define(name);
    found = found != null ? found : AnalysisFunctions.define(name);
    return found != null ? found : FileFunctions.define(name);
  }

  /** There are no floating-point warnings, so there is nothing to turn off. */
  private static final class NoWarnings implements PyObject {
    @Override
    public String typeName() {
      return "errstate";
    }

    @Override
    public Runnable enter() {
      return () -> {};
    }
  }
}
