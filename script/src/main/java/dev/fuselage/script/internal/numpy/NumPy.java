package dev.fuselage.script.internal.numpy;

import dev.fuselage.script.internal.builtin.Types;
import dev.fuselage.script.internal.error.ErrorClass;
import dev.fuselage.script.internal.value.Namespace;
import dev.fuselage.script.internal.value.PyObject;
import dev.fuselage.script.internal.value.PyType;
import dev.fuselage.script.internal.value.Singleton;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The modules {@code numpy} and {@code scipy}. */
public final class NumPy {
  public static final Namespace NAMESPACE = module("numpy", NumPy::define);
  public static final Namespace SCIPY = module("scipy", NumPy::defineSciPy);

  private static final PyType LINALG_ERROR = Types.errorType(ErrorClass.LINALG);
  private static final double EULER_GAMMA = 0.5772156649015329;
  private static final String FLOAT_ERRORS = "all=, divide=, over=, under=, invalid=";

  private NumPy() {}

  static Namespace only(String module, String member, Object value) {
    return module(module, name -> name.equals(member) ? value : null);
  }

  /** A module whose missing names are told from wrong ones by {@link NumPyNames}. */
  static Namespace module(String name, Namespace.Definitions definitions) {
    return new Namespace(name, definitions, member -> NumPyNames.has(name, member));
  }

  private static Namespace.Definitions withLinAlgError(Namespace.Definitions functions) {
    return name -> name.equals("LinAlgError") ? LINALG_ERROR : functions.define(name);
  }

  private static @Nullable Object define(String name) {
    return switch (name) {
      case "pi" -> Math.PI;
      case "e" -> Math.E;
      case "euler_gamma" -> EULER_GAMMA;
      case "inf" -> Double.POSITIVE_INFINITY;
      case "nan" -> Double.NaN;
      case "newaxis" -> Singleton.NONE;
      case "random" -> module("numpy.random", RandomFunctions::define);
      case "linalg" -> module("numpy.linalg", withLinAlgError(LinalgFunctions::define));
      case "fft" -> module("numpy.fft", FftFunctions::define);
      case "testing" -> module("numpy.testing", TestingFunctions::define);
      case "exceptions" -> only("numpy.exceptions", "AxisError", Types.errorType(ErrorClass.AXIS));
      case "errstate" -> Args.function(name, "*, call!, " + FLOAT_ERRORS, NoWarnings::new);
      case "seterr" -> Args.procedure(name, FLOAT_ERRORS, NumPy::checkFloatErrors);
      default -> TopLevelFunctions.define(name);
    };
  }

  private static @Nullable Object defineSciPy(String name) {
    return switch (name) {
      case "special" -> module("scipy.special", SpecialFunctions::define);
      case "signal" -> module("scipy.signal", SignalFunctions::define);
      case "linalg" -> module("scipy.linalg", withLinAlgError(SciPyLinalgFunctions::define));
      case "fft" -> module("scipy.fft", FftFunctions::defineSciPy);
      default -> null;
    };
  }

  /** There are no floating-point warnings. A script that asks for more is told, and goes on. */
  private static void checkFloatErrors(Args a) {
    for (String error : List.of("all", "divide", "over", "under", "invalid")) {
      String mode = a.choice(error, "ignore", "warn", "raise", "call", "print", "log");
      if (!mode.equals("ignore")
          && !mode.equals("warn")
          && a.host().moduleState(Advice.class, Advice::new).isFirst()) {
        System.getLogger("dev.fuselage")
            .log(
                System.Logger.Level.WARNING,
                "np.%s(%s='%s') has no effect, as floating-point errors are not detected;"
                        .formatted(a.function(), error, mode)
                    + " test results with np.isfinite");
      }
    }
  }

  private static final class Advice {
    private boolean given;

    boolean isFirst() {
      boolean first = !given;
      given = true;
      return first;
    }
  }

  private static final class NoWarnings implements PyObject {
    NoWarnings(Args settings) {
      checkFloatErrors(settings);
    }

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
