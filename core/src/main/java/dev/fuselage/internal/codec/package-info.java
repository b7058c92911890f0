/** The codecs that are built in, and the search for those that libraries provide. */
@NullMarked
package dev.fuselage.internal.codec;

import org.jspecify.annotations.NullMarked;
