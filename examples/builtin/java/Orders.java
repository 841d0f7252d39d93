import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

public final class Orders {
    public static String read(String path) throws IOException {
        return Files.readString(Path.of(path));
    }

    /** Parses a JSON list of orders into maps and lists, and adds up the paid ones. */
    public static double run(String text) {
        double total = 0;
        for (Object value : (List<?>) new Parser(text).value()) {
            Map<?, ?> order = (Map<?, ?>) value;
            if ((Boolean) order.get("paid")) {
                for (Object entry : (List<?>) order.get("items")) {
                    Map<?, ?> item = (Map<?, ?>) entry;
                    total += (Double) item.get("quantity") * (Double) item.get("price");
                }
            }
        }
        return total;
    }

    /** Reads JSON that is known to be valid. */
    private static final class Parser {
        private final String text;
        private int at;

        Parser(String text) {
            this.text = text;
        }

        Object value() {
            switch (peek()) {
                case '{':
                    Map<String, Object> object = new HashMap<>();
                    for (at++; more('}'); ) {
                        String key = quoted();
                        peek();
                        at++; // the colon
                        object.put(key, value());
                    }
                    return object;
                case '[':
                    List<Object> list = new ArrayList<>();
                    for (at++; more(']'); ) {
                        list.add(value());
                    }
                    return list;
                case '"':
                    return quoted();
                case 't':
                    at += "true".length();
                    return true;
                case 'f':
                    at += "false".length();
                    return false;
                case 'n':
                    at += "null".length();
                    return null;
                default:
                    int start = at;
                    for (char c = text.charAt(at); c > ' ' && c != ',' && c != ']' && c != '}'; c = text.charAt(at)) {
                        at++;
                    }
                    return Double.parseDouble(text.substring(start, at));
            }
        }

        /** Skips white space. */
        private char peek() {
            while (text.charAt(at) <= ' ') {
                at++;
            }
            return text.charAt(at);
        }

        /** Steps over a comma or the closing bracket, and says whether a value follows. */
        private boolean more(char closing) {
            char c = peek();
            if (c == ',' || c == closing) {
                at++;
            }
            return c != closing;
        }

        private String quoted() {
            peek();
            String unescaped = "";
            int start = ++at;
            while (text.charAt(at) != '"') {
                if (text.charAt(at) == '\\') {
                    unescaped += text.substring(start, at) + escape();
                    start = at;
                } else {
                    at++;
                }
            }
            String rest = text.substring(start, at++);
            return unescaped.isEmpty() ? rest : unescaped + rest;
        }

        private char escape() {
            char letter = text.charAt(at + 1);
            at += 2;
            if (letter != 'u') {
                return "\"\\/\b\f\n\r\t".charAt("\"\\/bfnrt".indexOf(letter));
            }
            at += 4;
            return (char) Integer.parseInt(text.substring(at - 4, at), 16);
        }
    }
}
