/** What each device keeps: its pooled memory and its compiled code. */
@NullMarked
package dev.fuselage.gpu.internal.device;

import org.jspecify.annotations.NullMarked;
