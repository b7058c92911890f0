/**
 * Python's values and their operators.
 *
 * <p>A bool is a {@code Boolean}, an int a {@code Long} (a {@code BigInteger} only when it does not
 * fit), a float a {@code Double} and a str a {@code String}. All else is a {@link PyObject}.
 */
@NullMarked
package dev.fuselage.script.internal.value;

import org.jspecify.annotations.NullMarked;
