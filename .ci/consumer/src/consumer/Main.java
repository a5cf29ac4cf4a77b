package consumer;

import io.halfspace.Classifier;
import io.halfspace.Kernels;
import io.halfspace.Trainer;
import io.halfspace.check.PlugInCheck;
import io.halfspace.data.Samples;
import io.halfspace.data.Split;
import io.halfspace.io.Csv;
import io.halfspace.io.ModelFile;
import io.halfspace.loss.Loss;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** Uses what only the packaged jar can get wrong: exports, resources, FastCSV and the kernels. */
public final class Main {
  private enum Animal {
    CAT,
    DOG
  }

  private Main() {}

  /** Takes a folder to write to. */
  public static void main(String[] args) throws IOException {
    Path folder = Path.of(args[0]);

    Split<Integer> digits = Samples.digits().holdOut(0.2, 42);
    double accuracy = Trainer.softmax().fit(digits.train()).evaluate(digits.test()).accuracy();
    require(accuracy > 0.94, "the accuracy on digits is " + accuracy);

    Path table =
        Files.writeString(
            folder.resolve("pets.csv"),
            "kg,sound,animal\n4,purr,CAT\n5,purr,CAT\n22,bark,DOG\n9,bark,DOG\n");
    Path file = folder.resolve("pets.model");
    ModelFile.save(Trainer.svm().fit(Csv.read(table, "animal").mapLabels(Animal::valueOf)), file);
    Classifier<Animal> pets = ModelFile.load(file, Animal.class);
    require(pets.predict(Map.of("kg", 12, "sound", "bark")) == Animal.DOG, "a dog is a cat");

    Loss leastSquares =
        (scores, label, gradient) -> {
          double loss = 0;
          for (int j = 0; j < scores.length; j++) {
            double error = scores[j] - (j == label ? 1 : 0);
            loss += error * error;
            gradient[j] = 2 * error;
          }
          return loss;
        };
    PlugInCheck.verify(leastSquares);

    Kernels kernels = Kernels.inUse();
    require(!kernels.reason().contains("could not be loaded"), kernels.reason());
    System.out.println("Accuracy " + accuracy + " on " + kernels);
  }

  private static void require(boolean condition, String fault) {
    if (!condition) {
      throw new AssertionError(fault);
    }
  }
}
