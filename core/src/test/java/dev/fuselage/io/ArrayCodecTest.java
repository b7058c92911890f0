package dev.fuselage.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.fuselage.Nd;
import dev.fuselage.NdArray;
import dev.fuselage.error.DTypeException;
import dev.fuselage.type.DType;
import java.nio.ByteBuffer;
import java.nio.LongBuffer;
import java.util.ServiceLoader;
import org.junit.jupiter.api.Test;

/** Public, so that {@link ServiceLoader} can reach the codec inside it. */
public class ArrayCodecTest {
  /** A library's own type: every second byte, unsigned. */
  public record Interleaved(byte[] bytes) {}

  /** Named in {@code META-INF/services}. */
  public static final class InterleavedCodec implements ArrayCodec<Interleaved> {
    @Override
    public Class<Interleaved> type() {
      return Interleaved.class;
    }

    @Override
    public NdArray toArray(Interleaved value) {
      return Nd.wrap(value.bytes(), DType.UINT8).slice("::2");
    }

    @Override
    public Interleaved fromArray(NdArray array) {
      return new Interleaved(Nd.repeat(array, 2).toByteArray());
    }
  }

  @Test
  void aProvidersTypeSharesItsMemoryAndFuses() {
    Interleaved signal = new Interleaved(new byte[] {-1, 0, 2, 0});
    assertThat(Nd.sqrt(signal).add(signal).sum().explain().kernelCount()).isOne();
    assertThat(Nd.asarray(signal).sum().toLong()).isEqualTo(257);
    NdArray copy = Nd.array(signal);
    Nd.wrap(signal).assign(9);
    assertThat(signal.bytes()).containsExactly(9, 0, 9, 0);
    assertThat(copy.to(Interleaved.class).bytes()).containsExactly(-1, -1, 2, 2);
  }

  @Test
  void builtInTypesGoBothWays() {
    NdArray matrix = Nd.arange(4).reshape(2, 2);
    assertThat(Nd.asarray(matrix.transpose().to(double[][].class)).toIntArray())
        .containsExactly(0, 2, 1, 3);
    assertThat(matrix.sum().to(Integer.class)).isEqualTo(6);
    assertThat(matrix.ravel().to(LongBuffer.class).get(3)).isEqualTo(3);
    assertThat(Nd.asarray(ByteBuffer.allocate(4).putInt(0, 258).asIntBuffer()).toInt())
        .isEqualTo(258);
    assertThatThrownBy(() -> matrix.to(String.class)).isInstanceOf(DTypeException.class);
  }
}
