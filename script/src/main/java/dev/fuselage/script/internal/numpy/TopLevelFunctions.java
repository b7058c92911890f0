package dev.fuselage.script.internal.numpy;

import org.jspecify.annotations.Nullable;

/** Finds a function of {@code numpy} in the family that has it. */
final class TopLevelFunctions {
  private TopLevelFunctions() {}

  static @Nullable Object define(String name) {
    Object found = UfuncValue.define(name);
    found = found != null ? found : CreationFunctions.define(name);
    found = found != null ? found : ReductionFunctions.define(name);
    found = found != null ? found : ElementFunctions.define(name);
    found = found != null ? found : DTypeFunctions.define(name);
    found = found != null ? found : ShapeFunctions.define(name);
    found = found != null ? found : JoinFunctions.define(name);
    found = found != null ? found : IndexFunctions.define(name);
    found = found != null ? found : OrderFunctions.define(name);
    found = found != null ? found : EditFunctions.define(name);
    found = found != null ? found : SetFunctions.define(name);
    found = found != null ? found : HistogramFunctions.define(name);
    found = found != null ? found : PolynomialFunctions.define(name);
    found = found != null ? found : ProductFunctions.define(name);
    found = found != null ? found : AnalysisFunctions.define(name);
    found = found != null ? found : FileFunctions.define(name);
    found = found != null ? found : IndexTricks.define(name);
    found = found != null ? found : CallbackFunctions.define(name);
    found = found != null ? found : PrintOptions.define(name);
    return found != null ? found : ArrayApi.define(name);
  }
}
