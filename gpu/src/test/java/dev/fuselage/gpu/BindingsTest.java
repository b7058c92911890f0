package dev.fuselage.gpu;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fuselage.gpu.internal.cuda.CuConstant;
import dev.fuselage.gpu.internal.cuda.CuFunction;
import dev.fuselage.gpu.internal.cuda.NvrtcFunction;
import dev.fuselage.gpu.internal.driver.NativeConstant;
import dev.fuselage.gpu.internal.driver.NativeFunction;
import dev.fuselage.gpu.internal.opencl.ClConstant;
import dev.fuselage.gpu.internal.opencl.ClFunction;
import dev.fuselage.internal.plan.Lists;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Has a C++ compiler hold our bindings against the vendors' own headers. */
class BindingsTest {
  /** Spells a function's type in the letters of {@link NativeFunction#signature}. */
  private static final String SIGNATURES =
      """
      #include <string_view>
      #include <type_traits>
      template <typename T> constexpr char letter =
          std::is_pointer_v<T> ? 'p' : sizeof(T) == 8 ? 'l' : sizeof(T) == 4 ? 'i' : '?';
      template <typename R, typename... A> constexpr bool is(R (*)(A...), std::string_view ours) {
        const char theirs[] = {letter<R>, letter<A>..., 0};
        return ours == theirs;
      }
      #define TEXT(name) #name
      #define EXPANDED(name) std::string_view(TEXT(name))
      """;

  private static final String OPENCL =
      "#define CL_TARGET_OPENCL_VERSION 120\n#include <CL/cl_ext.h>\n";

  @TempDir Path folder;

  @Test
  void openCl() throws Exception {
    assertThat(
            errors(
                OPENCL,
                openClHeaders(),
                List.of(ClFunction.values()),
                List.of(ClConstant.values())))
        .isEmpty();
  }

  @Test
  void cuda() throws Exception {
    List<NativeFunction> functions =
        Lists.concat(List.of(CuFunction.values()), List.of(NvrtcFunction.values()));
    assertThat(
            errors(
                "#include <cuda.h>\n#include <nvrtc.h>\n",
                Components.cudaHeaders(),
                functions,
                List.of(CuConstant.values())))
        .isEmpty();
  }

  @Test
  void aWrongWidthOrAnOldSymbolWouldBeNoticed() throws Exception {
    record Wrong(String symbol, String signature) implements NativeFunction {}
    List<NativeFunction> wrong =
        List.of(new Wrong("cuMemAlloc_v2", "ipi"), new Wrong("cuMemFree", "il"));
    assertThat(errors("#include <cuda.h>\n", Components.cudaHeaders(), wrong, List.of()))
        .contains("signature of cuMemAlloc_v2", "version of cuMemFree");
  }

  private static Path openClHeaders() {
    return Components.file(Path.of("/usr/include/CL"), "opencl-c-headers");
  }

  private String errors(
      String includes,
      Path headers,
      List<? extends NativeFunction> functions,
      List<? extends NativeConstant> constants)
      throws Exception {
    StringBuilder source = new StringBuilder(includes + SIGNATURES);
    for (NativeFunction function : functions) {
      // A header renames a function to its current version by a macro.
      source.append(
          """
          static_assert(is(%s, "%s"), "signature of %1$s");
          static_assert(EXPANDED(%s) == "%1$s", "version of %1$s");
          """
              .formatted(
                  function.symbol(),
                  function.signature(),
                  function.symbol().replaceAll("_v\\d+$", "")));
    }
    constants.forEach(
        constant ->
            source.append(
                "static_assert(%s == %d);\n".formatted(constant.name(), constant.value())));
    Path file = Files.writeString(folder.resolve("bindings.cpp"), source);
    String compiler = Components.file(Path.of("/usr/bin/g++"), "g++").toString();
    Process process =
        new ProcessBuilder(
                compiler, "-std=c++17", "-w", "-fsyntax-only", "-I" + headers, file.toString())
            .redirectErrorStream(true)
            .start();
    return new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
  }
}
