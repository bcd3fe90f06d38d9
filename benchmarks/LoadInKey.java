import de.uka.ilkd.key.control.DefaultUserInterfaceControl;
import de.uka.ilkd.key.speclang.PositionedString;
import de.uka.ilkd.key.util.ExceptionTools;
import java.io.File;
import java.util.Scanner;
import org.key_project.util.collection.ImmutableSet;

/** Loads each folder that standard input names, and answers with KeY's complaints, if any. */
public final class LoadInKey extends DefaultUserInterfaceControl {
  private final StringBuilder complaints = new StringBuilder();

  public static void main(String[] args) throws Exception {
    Scanner folders = new Scanner(System.in);
    while (folders.hasNextLine()) {
      String complaints = new LoadInKey().complaints(new File(folders.nextLine()));
      System.out.println("complaints:" + complaints.replace('\n', ' '));
    }
  }

  /** KeY only warns of a clause that it leaves out. */
  @Override
  public void reportWarnings(ImmutableSet<PositionedString> warnings) {
    for (PositionedString warning : warnings) {
      if (!warning.text.startsWith("Missing \"decreases\"")) { // we claim no termination
        complaints.append(' ').append(warning);
      }
    }
  }

  private String complaints(File folder) throws Exception {
    try {
      load(null, folder, null, null, null, null, false, null);
    } catch (Exception | AssertionError | StackOverflowError refusal) {
      complaints.append(' ').append(ExceptionTools.getLocation(refusal));
      for (Throwable cause = refusal; cause != null; cause = cause.getCause()) {
        complaints.append(' ').append(cause.getMessage());
      }
    }
    return complaints.toString();
  }
}
