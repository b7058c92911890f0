package dev.fuselage.gpu.internal.driver;

import java.util.Arrays;

/** A constant of a C library, named as in its header. */
public interface NativeConstant {
  String name();

  int value();

  /** The name of the constant that has this value, with the value. */
  static String describe(NativeConstant[] constants, long value) {
    return Arrays.stream(constants)
            .filter(constant -> constant.value() == value)
            .findFirst()
            .map(NativeConstant::name)
            .orElse("error")
        + " ("
        + value
        + ")";
  }
}
