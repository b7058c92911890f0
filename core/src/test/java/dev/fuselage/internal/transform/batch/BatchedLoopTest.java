package dev.fuselage.internal.transform.batch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.fuselage.LoopBodies;
import dev.fuselage.Loops;
import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.Program;
import dev.fuselage.RandomKey;
import dev.fuselage.internal.plan.Lists;
import dev.fuselage.type.Complex;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class BatchedLoopTest {
  private static final RandomKey KEY = RandomKey.of(8);

  @ParameterizedTest
  @EnumSource
  void batchesEveryKindOfBody(LoopBodies body) {
    check(Program.of(x -> body.compiled(4, x)), List.of(KEY.random(5, 6, 3)), 0);
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2})
  void batchesTheStateTheItemsOrACapture(int which) {
    Program scan =
        Program.ofMany(
            in -> {
              Loops.Result all =
                  Loops.scanWithOutputs(
                      List.of(in.array(0), Nd.array(0L)),
                      List.of(in.array(1)),
                      (s, item) -> {
                        NdArray next = s.get(0).mul(in.array(2).get(s.get(1))).add(item.getFirst());
                        return Loops.Result.of(
                            List.of(next, s.get(1).add(1)),
                            List.of(next.mul(new Complex(1, 2)), s.get(1), item.getFirst().sum()));
                      });
              return Lists.concat(all.state(), all.outputs());
            });
    List<NdArray> arguments =
        new ArrayList<>(List.of(KEY.random(2), KEY.random(4, 2), KEY.random(4)));
    NdArray one = arguments.get(which);
    arguments.set(which, Nd.stack(one, one.cos(), one.neg()));
    check(scan, arguments, which);
  }

  @Test
  void eachExampleOfAWhileLoopStopsByItself() {
    Program collatz =
        Program.of(
            start ->
                Loops.repeatWhile(
                        List.of(start, Nd.array(0L)),
                        s -> s.get(0).greater(1),
                        s ->
                            List.of(
                                Nd.where(
                                    s.get(0).mod(2).equal(0),
                                    s.get(0).floorDiv(2),
                                    s.get(0).mul(3).add(1)),
                                s.get(1).add(1)))
                    .get(1));
    assertThat(collatz.vmap(0).call(Nd.array(new long[] {1, 6, 27})).toLongArray())
        .containsExactly(0, 8, 111);
  }

  @Test
  void anExampleThatIsDoneTakesNoStepThatWouldFail() {
    Program follow =
        Program.of(links -> Loops.repeatWhile(Nd.array(0L), at -> at.less(3), at -> links.get(at)));
    NdArray links = Nd.array(new long[][] {{7, 0, 0}, {1, 2, 5}});
    assertThat(follow.vmap(0).call(links).toLongArray()).containsExactly(7, 5);
  }

  @Test
  void aWhileLoopMayHaveOneConditionForAll() {
    Program doubling =
        Program.of(
            x ->
                Loops.repeatWhile(
                        List.of(Nd.zeros(), x),
                        s -> s.get(0).less(3),
                        s -> List.of(s.get(0).add(1), s.get(1).mul(2)))
                    .get(1));
    check(doubling, List.of(KEY.random(4, 2)), 0);
  }

  @Test
  void givesAGradientForEachExample() {
    Program loss = Program.of(x -> LoopBodies.HEAVY.compiled(2000, x).sum());
    check(loss.grad(0), List.of(KEY.random(4, 3).add(1)), 0);
  }

  private static void check(Program program, List<NdArray> arguments, int batched) {
    List<NdArray> all = program.vmap(batched).callAll(arguments.toArray());
    for (long example = 0; example < arguments.get(batched).shape(0); example++) {
      Object[] own = arguments.toArray();
      own[batched] = arguments.get(batched).get(example);
      List<NdArray> one = program.callAll(own);
      for (int i = 0; i < one.size(); i++) {
        assertThat(all.get(i).get(example).shape()).isEqualTo(one.get(i).shape());
        assertThat(Nd.allclose(all.get(i).get(example), one.get(i), 1e-12, 0)).isTrue();
      }
    }
  }
}
