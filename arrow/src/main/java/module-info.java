import org.jspecify.annotations.NullMarked;

/** Arrays to and from Apache Arrow. */
@NullMarked
module dev.fuselage.arrow {
  requires transitive dev.fuselage;
  requires transitive org.apache.arrow.memory.core;
  requires transitive org.apache.arrow.vector;
  requires org.apache.arrow.compression;

  exports dev.fuselage.arrow;
}
