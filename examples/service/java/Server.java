import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executors;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Lists a customer's orders, and prices a basket. */
public final class Server {
  record Item(String sku, int quantity, int cents) {}

  record Order(int id, int customer, List<Item> items) {}

  record Quote(int lines, int cents) {}

  private static final Map<String, List<Order>> ORDERS =
      IntStream.range(0, 1000)
          .mapToObj(Server::order)
          .collect(Collectors.groupingBy(order -> "customer=" + order.customer()));

  private Server() {}

  public static void main(String[] args) throws IOException {
    // Without this, each response waits 40 ms for the client to acknowledge its headers.
    System.setProperty("sun.net.httpserver.nodelay", "true");
    int port = Integer.parseInt(System.getenv("PORT"));
    HttpServer server = HttpServer.create(new InetSocketAddress("127.0.0.1", port), 512);
    server.createContext(
        "/orders", exchange -> respond(exchange, ORDERS.get(exchange.getRequestURI().getQuery())));
    server.createContext("/quote", exchange -> respond(exchange, quote(exchange)));
    server.setExecutor(Executors.newFixedThreadPool(Runtime.getRuntime().availableProcessors()));
    server.start();
  }

  private static Order order(int id) {
    List<Item> items =
        IntStream.rangeClosed(0, id % 3)
            .mapToObj(line -> new Item("S-" + (id + line), 1 + line, 100 + id))
            .toList();
    return new Order(id, id % 100, items);
  }

  private static Quote quote(HttpExchange exchange) throws IOException {
    String body = new String(exchange.getRequestBody().readAllBytes(), StandardCharsets.UTF_8);
    List<?> items = (List<?>) ((Map<?, ?>) Json.parse(body)).get("items");
    int cents = 0;
    for (Object item : items) {
      Map<?, ?> line = (Map<?, ?>) item;
      cents += (Integer) line.get("quantity") * (Integer) line.get("cents");
    }
    return new Quote(items.size(), cents);
  }

  private static void respond(HttpExchange exchange, Object value) throws IOException {
    try (exchange) {
      byte[] body = Json.write(value).getBytes(StandardCharsets.UTF_8);
      exchange.getResponseHeaders().set("Content-Type", "application/json");
      exchange.sendResponseHeaders(value == null ? 404 : 200, body.length);
      exchange.getResponseBody().write(body);
    }
  }
}
