/**
 * The interpreter. A syntax tree is translated once: names become slots, expressions become trees
 * of {@link Term}s, and statements become a flat list of {@link Step}s with jumps. All the state of
 * a call is then its {@link Frame} and the number of a step, so compiled code can hand back
 * anywhere.
 */
@NullMarked
package dev.fuselage.script.internal.run;

import org.jspecify.annotations.NullMarked;
