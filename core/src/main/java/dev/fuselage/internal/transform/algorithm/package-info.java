/**
 * The derivatives of algorithms, as formulas in array operations. Here a complex array is whole,
 * and a cotangent is the true transpose: a complex-linear map sends it back through its adjoint. In
 * the comments, * marks an adjoint.
 */
@NullMarked
package dev.fuselage.internal.transform.algorithm;

import org.jspecify.annotations.NullMarked;
