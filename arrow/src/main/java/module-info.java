import org.jspecify.annotations.NullMarked;

/** Arrays to and from Apache Arrow. */
@NullMarked
@SuppressWarnings("requires-automatic") // lz4-java names its module in its manifest
module dev.fuselage.arrow {
  requires transitive dev.fuselage;
  requires transitive org.apache.arrow.memory.core;
  requires transitive org.apache.arrow.vector;
  requires com.github.luben.zstd_jni;
  requires org.apache.arrow.format;
  requires org.lz4.java;

  exports dev.fuselage.arrow;
}
