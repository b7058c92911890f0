/**
 * The interfaces of lambdas that become kernels.
 *
 * <p>They are serializable only because that is how Java tells where a lambda's code is and what it
 * has captured. Nothing is ever serialized, so a lambda may capture any object.
 */
@NullMarked
package dev.fuselage.function;

import org.jspecify.annotations.NullMarked;
