/** The exceptions that Fuselage adds to the JDK's own. */
@NullMarked
package dev.fuselage.error;

import org.jspecify.annotations.NullMarked;
