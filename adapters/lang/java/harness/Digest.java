package orchestrate;

import java.lang.reflect.Array;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;

/** Stands for a result that is a byte array or a list, in the form of docs/protocol.md. */
final class Digest {
  private static final int DEPTH = 32;
  private static final double EXACT_INTEGERS = 0x1p53;

  private final MessageDigest hash;

  private Digest() throws NoSuchAlgorithmException {
    hash = MessageDigest.getInstance("SHA-256");
  }

  /** Writes nothing for any other result. */
  static void write(Object result, Channel channel) throws NoSuchAlgorithmException {
    ByteBuffer bytes = bytesOf(result);
    Object elements = elementsOf(result);
    if (bytes != null) {
      Digest digest = new Digest();
      int count = bytes.remaining();
      digest.hash.update(bytes);
      channel.value("bytes", digest.finish(count));
    } else if (elements != null) {
      Digest digest = new Digest();
      if (digest.add(elements, 1)) {
        channel.value("list", digest.finish(Array.getLength(elements)));
      }
    }
  }

  static boolean isInteger(Object value) {
    return value instanceof Long
        || value instanceof Integer
        || value instanceof Short
        || value instanceof Byte
        || value instanceof BigInteger;
  }

  /** Leaves the position of the benchmark's own buffer alone. */
  private static ByteBuffer bytesOf(Object value) {
    if (value instanceof byte[] array) {
      return ByteBuffer.wrap(array);
    }
    return value instanceof ByteBuffer buffer ? buffer.duplicate() : null;
  }

  /** Returns an array, or null. */
  private static Object elementsOf(Object value) {
    if (value instanceof List<?> list) {
      return list.toArray();
    }
    return value != null && value.getClass().isArray() ? value : null;
  }

  /** Returns false for a value that has no written form. */
  private boolean add(Object value, int depth) {
    ByteBuffer bytes = bytesOf(value);
    if (bytes != null) {
      addBytes(bytes);
    } else if (value == null) {
      addAscii("n;");
    } else if (value instanceof Boolean truth) {
      addAscii(truth ? "b1;" : "b0;");
    } else if (isInteger(value)) {
      addAscii("i" + value + ";");
    } else if (value instanceof Double || value instanceof Float) {
      addFloat(((Number) value).doubleValue());
    } else if (value instanceof String || value instanceof Character) {
      addBytes(StandardCharsets.UTF_8.encode(value.toString()));
    } else {
      return depth <= DEPTH && addList(elementsOf(value), depth);
    }
    return true;
  }

  private boolean addList(Object elements, int depth) {
    if (elements == null) {
      return false;
    }
    addAscii("[");
    for (int i = 0; i < Array.getLength(elements); i++) {
      if (!add(Array.get(elements, i), depth + 1)) {
        return false;
      }
    }
    addAscii("]");
    return true;
  }

  private void addFloat(double exact) {
    double number = exact == Math.rint(exact) ? exact : (float) exact;
    if (number == Math.rint(number) && Math.abs(number) < EXACT_INTEGERS) {
      addAscii("i" + (long) number + ";");
    } else {
      addAscii("f" + HexFormat.of().toHexDigits(Double.doubleToLongBits(number)) + ";");
    }
  }

  private void addBytes(ByteBuffer bytes) {
    addAscii("s" + bytes.remaining() + ":");
    hash.update(bytes);
  }

  private void addAscii(String text) {
    hash.update(text.getBytes(StandardCharsets.US_ASCII));
  }

  private String finish(int count) {
    return count + ":" + HexFormat.of().formatHex(hash.digest());
  }
}
