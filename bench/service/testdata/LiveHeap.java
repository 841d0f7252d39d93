import com.sun.net.httpserver.HttpServer;
import java.net.InetSocketAddress;
import java.util.Random;

/** Keeps about 500 MB of small objects alive, and replaces some of them with each request. */
public final class LiveHeap {
  private LiveHeap() {}

  public static void main(String[] args) throws Exception {
    long[][] live = new long[4_000_000][];
    java.util.Arrays.setAll(live, i -> new long[14]);
    Random random = new Random(1);
    System.setProperty("sun.net.httpserver.nodelay", "true");
    int port = Integer.parseInt(System.getenv("PORT"));
    HttpServer server = HttpServer.create(new InetSocketAddress("127.0.0.1", port), 512);
    server.createContext(
        "/",
        exchange -> {
          for (int i = 0; i < 20; i++) {
            live[random.nextInt(live.length)] = new long[14];
          }
          exchange.sendResponseHeaders(200, 2);
          exchange.getResponseBody().write(new byte[] {'{', '}'});
          exchange.close();
        });
    server.start();
  }
}
