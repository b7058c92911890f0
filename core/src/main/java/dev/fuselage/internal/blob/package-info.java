/** The byte format of blobs. */
@NullMarked
package dev.fuselage.internal.blob;

import org.jspecify.annotations.NullMarked;
