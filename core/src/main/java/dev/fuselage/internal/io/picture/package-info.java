/** PNG and JPEG through ImageIO, which is the only use of the module java.desktop. */
@NullMarked
package dev.fuselage.internal.io.picture;

import org.jspecify.annotations.NullMarked;
