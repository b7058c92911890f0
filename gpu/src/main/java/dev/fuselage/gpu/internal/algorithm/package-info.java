/** How each kind of kernel is spread over a GPU, as launches of the skeletons. */
@NullMarked
package dev.fuselage.gpu.internal.algorithm;

import org.jspecify.annotations.NullMarked;
