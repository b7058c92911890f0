package dev.fuselage.type;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Gives the fixed shape of a record component that is an array: one extent for each dimension.
 *
 * {@snippet :
 * record Pose(@Length(3) float[] position, @Length({3, 3}) float[][] rotation) {}
 * assert StructType.of(Pose.class).byteSize() == 48;
 * }
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.RECORD_COMPONENT)
public @interface Length {
  /** The extents, outermost first. */
  int[] value();
}
