/** Arrays in files: .npy, .npz, raw binary, delimited text and pictures. */
@NullMarked
package dev.fuselage.io;

import org.jspecify.annotations.NullMarked;
