package dev.fuselage.internal.cdecl;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Makes identifiers of any text. The rules are one for all dialects, so that code can move between
 * them.
 */
public final class CNames {
  private static final Set<String> KEYWORDS =
      words(
          """
          auto break case char const continue default do double else enum extern float for goto if
          inline int long register restrict return short signed sizeof static struct switch typedef
          union unsigned void volatile while bool true false complex imaginary asm typeof defined
          alignas alignof and and_eq bitand bitor catch class compl concept const_cast consteval
          constexpr constinit co_await co_return co_yield decltype delete dynamic_cast explicit export
          friend mutable namespace new noexcept not not_eq nullptr operator or or_eq private protected
          public reinterpret_cast requires static_assert static_cast template this thread_local throw
          try typeid typename using virtual xor xor_eq kernel global local constant generic read_only
          write_only read_write uniform pipe half quad uchar ushort uint ulong vec_step
          NULL NAN INFINITY MAXFLOAT EOF I errno stdin stdout stderr linux unix
          """);

  /** Built-in types, and the families of macros in the standard headers. */
  private static final Pattern PREDEFINED =
      Pattern.compile(
          "(u?(char|short|int|long|longlong)|half|float|double|bool|quad)(1|2|3|4|8|16)"
              + "|(u?int|char|wchar|size|ptrdiff|image|sampler|event|queue|clk_|ndrange|reserve_id)\\w*_t"
              + "|[SU]?(INT|CHAR|SHRT|LONG|LLONG|SIZE|PTRDIFF|WCHAR|WINT|SIG_ATOMIC)\\w*_(MIN|MAX|BIT|WIDTH)"
              + "|(M|FLT|DBL|HALF|FP|CL|CLK|HUGE|CUDA|cl|fuselage)_\\w*[^_]");

  /**
   * Built-in functions and variables, and the locals of generated functions: no type may be called
   * so.
   */
  private static final Set<String> GLOBALS =
      words(
          """
          abs all any barrier ceil clamp clock cos cross degrees dim3 distance dot exp floor fma fract
          length log mad main max min mix nan normalize pow printf radians remainder rotate round select
          shuffle sign sin sqrt step tan time trunc blockDim blockIdx gridDim threadIdx warpSize
          array at blob from i size slot to view
          """);

  private final Set<String> taken = new HashSet<>(GLOBALS);

  CNames() {}

  /** Distinct identifiers for the members of one struct. A name that C accepts is kept. */
  public static List<String> members(List<String> names) {
    Set<String> used = new HashSet<>(names);
    List<String> members = new ArrayList<>();
    for (String name : names) {
      String member =
          identifier(name).equals(name)
              ? name
              : unused(identifier(name), candidate -> !used.contains(candidate));
      used.add(member);
      members.add(member);
    }
    return members;
  }

  /**
   * A new name at file scope that is close to {@code wish}, and that is also new with each suffix.
   */
  String claim(String wish, String... suffixes) {
    String name =
        unused(
            identifier(wish),
            candidate ->
                !taken.contains(candidate)
                    && Stream.of(suffixes).noneMatch(suffix -> taken.contains(candidate + suffix)));
    taken.add(name);
    for (String suffix : suffixes) {
      taken.add(name + suffix);
    }
    return name;
  }

  /** Takes exactly this name at file scope. */
  void claimExactly(String name) {
    if (!identifier(name).equals(name)) {
      throw new IllegalArgumentException(
          "'" + name + "' cannot name a type in C; '" + identifier(name) + "' can");
    }
    if (!taken.add(name)) {
      throw new IllegalArgumentException("the C name '" + name + "' is taken");
    }
  }

  static String unused(String wish, Predicate<String> isFree) {
    String name = wish;
    for (int number = 2; !isFree.test(name); number++) {
      name =
          wish + (wish.endsWith("_") ? "" : "_") + number + (isReserved(wish + number) ? "_" : "");
    }
    return name;
  }

  private static String identifier(String text) {
    StringBuilder name = new StringBuilder();
    text.codePoints()
        .forEach(
            code -> {
              if (code > Byte.MAX_VALUE) {
                name.append('u')
                    .append(
                        HexFormat.of()
                            .toHexDigits(code)
                            .substring(code > Character.MAX_VALUE ? 0 : 4));
              } else {
                name.append(Character.isLetterOrDigit(code) ? (char) code : '_');
              }
            });
    if (name.isEmpty() || !Character.isLetter(name.charAt(0))) {
      name.insert(0, name.indexOf("_") == 0 ? "f" : "f_");
    }
    return isReserved(name.toString()) ? name + "_" : name.toString();
  }

  private static boolean isReserved(String name) {
    return KEYWORDS.contains(name) || PREDEFINED.matcher(name).matches();
  }

  private static Set<String> words(String text) {
    return Set.of(text.strip().split("\\s+"));
  }
}
