package lessons.playground;

import java.awt.GraphicsEnvironment;
import java.lang.reflect.InvocationTargetException;
import javax.swing.JFrame;
import javax.swing.SwingUtilities;
import javax.swing.UIManager;
import javax.swing.WindowConstants;
import lessons.Classroom;

/**
 * A window in which three classes of points meet gradient descent, after CS231n's linear
 * classification demo. The mathematics is all in {@link Experiment}.
 */
public final class Playground {
  private Playground() {}

  public static void main(String[] args) throws InterruptedException, InvocationTargetException {
    UIManager.put("swing.boldMetal", false);
    SwingUtilities.invokeAndWait(
        GraphicsEnvironment.isHeadless() ? Playground::savePictures : Playground::openWindow);
  }

  private static void openWindow() {
    Board board = new Board();
    JFrame window = new JFrame("Halfspace playground");
    window.setDefaultCloseOperation(WindowConstants.EXIT_ON_CLOSE);
    window.setContentPane(board.panel);
    window.pack();
    window.setResizable(false);
    window.setVisible(true);
  }

  private static void savePictures() {
    Classroom.say("There is no display, so the playground saves pictures of itself.");
    Board board = new Board();
    board.step(25);
    Classroom.save("playground", board.picture());

    board.controls.points.setSelectedIndex(1);
    board.controls.curved.doClick(0);
    board.step(1000);
    Classroom.save("playground-rings", board.picture());
  }
}
