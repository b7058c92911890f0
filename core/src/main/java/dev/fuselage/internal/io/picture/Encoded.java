package dev.fuselage.internal.io.picture;

/**
 * A picture's file, and what its header says.
 *
 * @param format ImageIO's name for it
 * @param channels how many the array gets
 * @param mostPixels the most that so few bytes could encode
 */
@SuppressWarnings("ArrayRecordComponent") // never compared
record Encoded(
    String format, byte[] bytes, long width, long height, int channels, long mostPixels) {}
