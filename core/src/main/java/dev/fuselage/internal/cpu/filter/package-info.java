/**
 * Recursive filters on the CPU. They are plain loops that serve every order, as a nest with an
 * operand for each coefficient takes the JIT seconds. All of them round alike.
 */
@NullMarked
package dev.fuselage.internal.cpu.filter;

import org.jspecify.annotations.NullMarked;
