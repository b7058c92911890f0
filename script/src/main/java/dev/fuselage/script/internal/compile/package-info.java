/**
 * Compiles hot loops over scalars, elements and short {@link Line}s to bytecode, for the types that
 * they meet.
 *
 * <ol>
 *   <li>{@link StepLowering} turns a loop's steps into a {@link Graph} of untyped instructions.
 *   <li>{@link Specializer} makes a version of each block for each set of types that reaches it.
 *   <li>{@link LoopWriter} writes those blocks as one method.
 * </ol>
 *
 * <p><b>Why the results are the interpreter's.</b> Compiled code does only the ordinary case. Each
 * step makes all its checks before it changes anything. If one fails (an index is out of bounds, an
 * int outgrows 64 bits, a divisor is zero), the code writes its variables back to the frame, and
 * the interpreter does that same step from its start. So every error, and every rare value, comes
 * from the interpreter. A step that cannot be compiled is left to it in the same way.
 */
@NullMarked
package dev.fuselage.script.internal.compile;

import org.jspecify.annotations.NullMarked;
