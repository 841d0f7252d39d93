package orchestrate;

import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/**
 * Reads requests and writes replies. For a batch it works on bare bytes: the JDK's readers and
 * builders would turn hot one by one, and keep the compiler busy long after the benchmark has
 * settled.
 */
final class Channel {
  private static final byte[] HEX = "0123456789abcdef".getBytes(StandardCharsets.US_ASCII);

  private final InputStream requests = new FileInputStream(System.getenv("ORCHESTRATE_REQUESTS"));
  private final OutputStream replies = new FileOutputStream(System.getenv("ORCHESTRATE_REPLIES"));
  private byte[] request = new byte[256];
  private int requestLength;
  private byte[] reply = new byte[256];
  private int replyLength;

  Channel() throws IOException {}

  /** Returns false once the requests have ended. Only one is ever under way. */
  boolean readRequest() throws IOException {
    int length = 0;
    do {
      if (length == request.length) {
        request = Arrays.copyOf(request, 2 * length);
      }
      int read = requests.read(request, length, request.length - length);
      if (read < 0) {
        return false;
      }
      length += read;
    } while (request[length - 1] != '\n');
    requestLength = length - 1;
    return true;
  }

  String verb() {
    return new String(request, 0, verbLength(), StandardCharsets.ISO_8859_1);
  }

  long count() {
    long count = 0;
    for (int i = verbLength() + 1; i < requestLength; i++) {
      count = 10 * count + request[i] - '0';
    }
    return count;
  }

  String[] arguments() {
    String[] words = new String(request, 0, requestLength, StandardCharsets.ISO_8859_1).split(" ");
    return Arrays.copyOfRange(words, 1, words.length);
  }

  Channel number(String name, long value) {
    name(name);
    appendDigits(value);
    return this;
  }

  Channel text(String name, String value) {
    name(name);
    appendQuoted(value);
    return this;
  }

  void literal(String name, String json) {
    name(name);
    append(json);
  }

  void value(String type, String text) {
    literal("value", "{\"type\":\"" + type + "\",\"text\":");
    appendQuoted(text);
    append('}');
  }

  Channel clear() {
    replyLength = 0;
    return this;
  }

  /** Sends the fields that were written since the last reply. */
  void reply() throws IOException {
    append(replyLength == 0 ? "{}\n" : "}\n");
    replies.write(reply, 0, replyLength);
    clear();
  }

  /** Goes through the motions of an exchange, and transfers nothing. */
  void rehearse() throws IOException {
    clear();
    replies.write(reply, 0, requests.read(request, 0, 0));
    verb().hashCode();
  }

  private int verbLength() {
    int length = 0;
    while (length < requestLength && request[length] != ' ') {
      length++;
    }
    return length;
  }

  private void name(String name) {
    append(replyLength == 0 ? '{' : ',');
    appendQuoted(name);
    append(':');
  }

  private void appendDigits(long value) {
    if (value >= 10) {
      appendDigits(value / 10);
    }
    append('0' + (int) (value % 10));
  }

  private void appendQuoted(String text) {
    append('"');
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c >= ' ' && c <= '~' && c != '"' && c != '\\') {
        append(c);
        continue;
      }
      append("\\u");
      for (int shift = 12; shift >= 0; shift -= 4) {
        append(HEX[c >> shift & 15]);
      }
    }
    append('"');
  }

  private void append(String ascii) {
    for (int i = 0; i < ascii.length(); i++) {
      append(ascii.charAt(i));
    }
  }

  private void append(int ascii) {
    if (replyLength == reply.length) {
      reply = Arrays.copyOf(reply, 2 * replyLength);
    }
    reply[replyLength++] = (byte) ascii;
  }
}
