package lessons;

import io.halfspace.Classifier;
import io.halfspace.Trainer;
import io.halfspace.data.Samples;
import io.halfspace.data.Split;

/** Trains a softmax classifier on handwritten digits, with nothing to tune. */
public final class QuickStart {
  private QuickStart() {}

  public static void main(String[] args) {
    Split<Integer> split = Samples.digits().holdOut(0.2, 42);
    Classifier<Integer> model = Trainer.softmax().fit(split.train());
    System.out.println(model.evaluate(split.test()));
  }
}
