package dev.fuselage.type;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Lays out a record of 2, 3, 4, 8 or 16 numbers of one type as an OpenCL vector, as {@link
 * StructType#vector} does.
 *
 * {@snippet :
 * @VectorLayout
 * record Float3(float x, float y, float z) {}
 * assert StructType.of(Float3.class).equals(StructType.vector(DType.FLOAT32, 3));
 * }
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface VectorLayout {}
