package dev.fuselage.operations;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.fuselage.CustomOperation;
import dev.fuselage.Loops;
import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.Ode;
import dev.fuselage.Ordered;
import dev.fuselage.Program;
import dev.fuselage.RandomKey;
import dev.fuselage.Vec;
import dev.fuselage.error.NotDifferentiableException;
import dev.fuselage.internal.transform.Derivatives;
import dev.fuselage.internal.transform.Differences;
import dev.fuselage.internal.transform.Masking;
import dev.fuselage.internal.transform.batch.Batching;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Each public operation has derivatives that agree with differences, or says that it has none. */
class EveryOperationTest {
  /** They run code that the caller gives, and have tests of their own. */
  private static final List<Class<?>> HIGHER_ORDER =
      List.of(Program.class, Ode.class, Loops.class, CustomOperation.class);

  /** They only evaluate, or their objects are Java's own values and memory. */
  private static final Set<String> NO_OPERATIONS =
      Set.of("Nd.eval", "Vec.eval", "Nd.wrap", "Vec.of", "Vec.constant");

  private static final NdArray XS = spread(1);
  private static final NdArray YS = spread(2);
  private static final List<NdArray> POINT = List.of(XS.get(0).copy(), YS.get(0).copy());

  static List<Row> rows() {
    return Table.rows();
  }

  @Test
  void everyOperationIsInTheTable() {
    Set<String> listed =
        rows().stream()
            .flatMap(row -> row.names().stream().map(name -> nameOf(row.owner(), name)))
            .collect(Collectors.toSet());
    List<String> operations =
        new ClassFileImporter()
                .withImportOption(new ImportOption.DoNotIncludeTests())
                .withImportOption(location -> !location.contains("/internal/"))
                .importPackages(Nd.class.getPackageName())
                .stream()
                .filter(type -> type.getPackageName().equals(Nd.class.getPackageName()))
                .<Class<?>>map(JavaClass::reflect)
                .filter(type -> Modifier.isPublic(type.getModifiers()))
                .filter(type -> !HIGHER_ORDER.contains(type.getNestHost()))
                .flatMap(type -> Arrays.stream(type.getDeclaredMethods()))
                .filter(EveryOperationTest::isOperation)
                .map(method -> nameOf(method.getDeclaringClass(), method.getName()))
                .distinct()
                .toList();
    assertThat(operations).contains("Nd.where", "NdArray.assign", "Vec.scan", "Lu.solve");
    assertThat(operations)
        .filteredOn(name -> !listed.contains(name) && !NO_OPERATIONS.contains(name))
        .as("operations with neither a checked rule nor a refusal")
        .isEmpty();
  }

  @ParameterizedTest
  @MethodSource("rows")
  void isTransformedAsTheTableSays(Row row) {
    try {
      check(row);
    } catch (AssertionError | RuntimeException together) {
      // One trace for all of a row is quicker, but does not tell which method failed.
      for (String name : row.names()) {
        try {
          check(row.only(name));
        } catch (AssertionError | RuntimeException alone) {
          throw new AssertionError(row.only(name) + ": " + alone, alone);
        }
      }
      throw together;
    }
  }

  private static void check(Row row) {
    UnaryOperator<List<NdArray>> function = x -> row.apply(x.getFirst(), x.getLast());
    switch (row.verdict()) {
      case DIFFERENTIABLE -> {
        Differences.check(function, POINT);
        checkBatching(function);
      }
      case CONSTANT -> {
        assertThat(Derivatives.jvp(function, POINT, POINT, Masking.NONE).derivatives())
            .allMatch(tangent -> tangent == null || !tangent.any().toBoolean());
        checkBatching(function);
      }
      case IMPLICIT -> {
        assertThat(Derivatives.jvp(function, POINT, POINT, Masking.NONE).derivatives())
            .allMatch(tangent -> tangent.abs().greater(0).all().toBoolean());
        checkBatching(function);
      }
      case NO_RULE -> {
        row.names().forEach(name -> checkRefusal(row.only(name)));
        checkBatching(function);
      }
      case NOT_TRACED -> row.names().forEach(name -> checkNotTraced(row.only(name)));
    }
  }

  private static void checkBatching(UnaryOperator<List<NdArray>> function) {
    List<NdArray> batched =
        Batching.vmap(function, List.of(XS, YS), BitSet.valueOf(new long[] {3}));
    for (int example = 0; example < XS.shape(0); example++) {
      List<NdArray> wanted = function.apply(List.of(XS.get(example), YS.get(example)));
      assertThat(batched).hasSameSizeAs(wanted);
      for (int i = 0; i < wanted.size(); i++) {
        NdArray got = batched.get(i).get(example);
        assertThat(got.shape()).isEqualTo(wanted.get(i).shape());
        assertThat(Nd.isclose(got, wanted.get(i), 1e-11, 1e-11, true).all().toBoolean())
            .as("vmap agrees with a loop")
            .isTrue();
      }
    }
  }

  private static void checkRefusal(Row row) {
    UnaryOperator<List<NdArray>> function = x -> row.apply(x.getFirst(), x.getLast());
    assertThatThrownBy(() -> Derivatives.jvp(function, POINT, POINT, Masking.NONE))
        .isInstanceOf(NotDifferentiableException.class)
        .hasMessageMatching(row.refusal());
    assertThatThrownBy(() -> Differences.gradientOf(function).apply(POINT))
        .isInstanceOf(NotDifferentiableException.class)
        .hasMessageMatching(row.refusal());
  }

  private static void checkNotTraced(Row row) {
    Program program = Program.ofMany(in -> row.apply(in.array(0), in.array(1)));
    assertThatThrownBy(() -> program.callAll(POINT.toArray()))
        .isInstanceOf(IllegalStateException.class)
        .hasMessageContaining("a traced function cannot");
  }

  /** Accessors are left out, as a row calls all those of what its methods give. */
  private static boolean isOperation(Method method) {
    Class<?> owner = method.getDeclaringClass();
    boolean takesArrays =
        (!Modifier.isStatic(method.getModifiers()) && holdsArrays(owner))
            || Arrays.stream(method.getParameterTypes())
                .anyMatch(EveryOperationTest::mayHoldArrays);
    return Modifier.isPublic(method.getModifiers())
        && takesArrays
        && (method.getReturnType() == void.class || givesArrays(method))
        && !(Row.isHolder(owner) && method.getParameterCount() == 0);
  }

  private static boolean givesArrays(Method method) {
    return holdsArrays(method.getReturnType())
        || method.getGenericReturnType().getTypeName().matches(".*List<.*(NdArray|Vec).*");
  }

  private static boolean mayHoldArrays(Class<?> type) {
    return type.isArray()
        ? mayHoldArrays(type.componentType())
        : type == Object.class || type == List.class || holdsArrays(type);
  }

  private static boolean holdsArrays(Class<?> type) {
    return List.of(NdArray.class, Vec.class, Ordered.class).contains(type) || Row.isHolder(type);
  }

  private static String nameOf(Class<?> owner, String method) {
    return owner.getSimpleName() + "." + method;
  }

  /** Two matrices of numbers that lie well apart, so that no difference straddles a kink. */
  private static NdArray spread(long seed) {
    RandomKey key = RandomKey.of(seed);
    NdArray ranks = key.permuted(Nd.arange(9).broadcastTo(2, 9), 1);
    return ranks
        .add(key.split(0).uniform(0.1, 0.9, 2, 9))
        .mul(0.8 / 9)
        .add(0.1)
        .reshape(2, 3, 3)
        .eval();
  }
}
