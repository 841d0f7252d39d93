package example;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Reads and writes a page of orders with Jackson. */
public final class Orders {
  private static final ObjectMapper MAPPER = new ObjectMapper();

  private Orders() {}

  public record Page(int page, String next, List<Order> orders) {}

  public record Order(
      long id,
      String placedAt,
      boolean paid,
      Customer customer,
      String note,
      List<String> tags,
      List<Item> items) {}

  public record Customer(String name, String city, String country) {}

  public record Item(String sku, String title, int quantity, int priceCents, double weightKg) {}

  /** The setup of parse. */
  public static byte[] read(String path) throws IOException {
    return Files.readAllBytes(Path.of(path));
  }

  /** Returns what all orders cost, in cents. */
  public static long parse(byte[] document) throws IOException {
    long cents = 0;
    for (Order order : MAPPER.readValue(document, Page.class).orders()) {
      for (Item item : order.items()) {
        cents += (long) item.quantity() * item.priceCents();
      }
    }
    return cents;
  }

  /** The setup of write. */
  public static Page load(String path) throws IOException {
    return MAPPER.readValue(read(path), Page.class);
  }

  /** Returns the document in UTF-8. */
  public static byte[] write(Page page) throws IOException {
    return MAPPER.writeValueAsBytes(page);
  }
}
