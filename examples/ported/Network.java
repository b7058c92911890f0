import static dev.fuselage.Nd.*;

import dev.fuselage.Axes;
import dev.fuselage.NdArray;

/** network.py, line for line. */
void main() {
  NdArray rows = arange(300);
  NdArray labels = rows.mod(3);
  NdArray radius = rows.div(300);
  NdArray angle = labels.mul(2.1).add(radius.mul(4));
  NdArray x = stack(List.of(radius.mul(sin(angle)), radius.mul(cos(angle))), 1);
  NdArray w1 = sin(arange(2 * 32).square()).reshape(2, 32);
  NdArray b1 = zeros(32);
  NdArray w2 = cos(arange(32 * 3).square()).mul(0.1).reshape(32, 3);
  NdArray b2 = zeros(3);

  Axes eachRow = Axes.of(1).keepDims();
  NdArray scores = zeros(300, 3);
  NdArray loss = zeros();
  for (int step = 0; step < 500; step++) {
    NdArray hidden = tanh(x.matmul(w1).add(b1));
    scores = hidden.matmul(w2).add(b2);
    NdArray odds = exp(scores.sub(scores.max(eachRow)));
    NdArray error = odds.div(odds.sum(eachRow));
    loss = log(error.get(rows, labels)).mean().neg();
    error.set(List.of(rows, labels), error.get(rows, labels).sub(1));
    NdArray back = error.matmul(w2.transpose()).mul(subtract(1, hidden.square()));
    w2.subAssign(hidden.transpose().matmul(error).div(600));
    b2.subAssign(error.sum(0).div(600));
    w1.subAssign(x.transpose().matmul(back).div(600));
    b1.subAssign(back.sum(0).div(600));
  }

  IO.println(loss.round(4).format() + " " + scores.argmax(1).equal(labels).sum().format());
}
