import static dev.fuselage.Nd.*;

import dev.fuselage.Axes;
import dev.fuselage.Fft;
import dev.fuselage.NdArray;
import dev.fuselage.RandomKey;
import dev.fuselage.io.Png;

/** Draws the spectrogram of a hum and a rising whistle in noise, with time running to the right. */
void main() throws IOException {
  double rate = 8000;
  NdArray time = arange(80_000).div(rate);
  NdArray hum = sin(time.mul(2 * Math.PI * 500));
  NdArray whistle = sin(time.square().mul(2 * Math.PI * 175));
  NdArray sound = hum.add(whistle).add(RandomKey.of(1).normal(0, 0.1, time.size()));

  // The frames overlap, and are a view of the sound.
  int width = 512;
  NdArray frames = slidingWindowView(sound, width).slice("::128");
  NdArray power = Fft.rfft(frames.mul(hanning(width))).abs().square();
  NdArray decibels = log10(power.add(1e-3)).mul(10);
  Png.save(Path.of("spectrogram.png"), flip(decibels.transpose(), Axes.of(0)));

  NdArray loudest = Fft.rfftfreq(width, 1 / rate).get(power.mean(0).argmax());
  System.out.printf(Locale.ROOT, "spectrogram.png: the hum is at %.0f Hz%n", loudest.toDouble());
}
