import org.jspecify.annotations.NullMarked;

/** Tables from Apache Parquet. */
@NullMarked
@SuppressWarnings("requires-automatic") // Hardwood names its module in its manifest
module dev.fuselage.parquet {
  requires transitive dev.fuselage;
  requires com.github.luben.zstd_jni; // for Hardwood, which cannot require it
  requires dev.hardwood.core;
  requires org.apache.arrow.format;

  exports dev.fuselage.parquet;
}
