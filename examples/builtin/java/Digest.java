import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

public final class Digest {
    public static byte[] read(String path) throws IOException {
        return Files.readAllBytes(Path.of(path));
    }

    /** Returns the standard library's SHA-256 in hexadecimal. */
    public static String run(byte[] data) throws NoSuchAlgorithmException {
        return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(data));
    }
}
