import org.jspecify.annotations.NullMarked;

/** Lazy n-d arrays with NumPy's semantics, fused and compiled at run time. */
@NullMarked
module dev.fuselage {
  requires static transitive org.jspecify;
  requires static jdk.incubator.vector;
  requires static jdk.management;
  requires com.github.benmanes.caffeine;
  requires de.siegmar.fastcsv;
  requires java.desktop;

  exports dev.fuselage;
  exports dev.fuselage.error;
  exports dev.fuselage.function;
  exports dev.fuselage.io;
  exports dev.fuselage.type;
}
