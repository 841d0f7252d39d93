import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

public final class AccessLog {
    private static final Pattern REQUEST =
        Pattern.compile("\"(?:GET|POST) [^ ]+ HTTP/[0-9.]+\" ([0-9]{3}) ([0-9]+)");

    public static String read(String path) throws IOException {
        return Files.readString(Path.of(path));
    }

    /** Sums the sizes of the successful requests in a web server's log. */
    public static int run(String log) {
        int total = 0;
        for (Matcher match = REQUEST.matcher(log); match.find(); ) {
            if (match.group(1).equals("200")) {
                total += Integer.parseInt(match.group(2));
            }
        }
        return total;
    }
}
