import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.xml.parsers.DocumentBuilderFactory;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;

/** Jackson, and the JDK's XML parser. */
public final class Libraries {
  private static final ObjectMapper MAPPER = new ObjectMapper();
  private static final DocumentBuilderFactory BUILDERS = DocumentBuilderFactory.newInstance();

  private Libraries() {}

  public record Line(String product, int quantity, double price) {}

  public record Order(int id, String customer, boolean paid, List<Line> lines) {}

  private static byte[] repeat(int count, String open, String item, String between, String close) {
    return IntStream.range(0, count)
        .mapToObj(i -> item.replace("#", Integer.toString(i)))
        .collect(Collectors.joining(between, open, close))
        .getBytes(StandardCharsets.UTF_8);
  }

  public static byte[] newJson(int orders) {
    String order =
        "{'id':#,'customer':'customer #','paid':true,'lines':["
            + "{'product':'bolt','quantity':1,'price':0.25},"
            + "{'product':'nut','quantity':2,'price':0.1},"
            + "{'product':'washer','quantity':3,'price':1.75}]}";
    return repeat(orders, "[", order.replace('\'', '"'), ",", "]");
  }

  public static int parseJson(byte[] document) throws IOException {
    int total = 0;
    for (Order order : MAPPER.readValue(document, Order[].class)) {
      for (Line line : order.lines()) {
        total += line.quantity();
      }
    }
    return total;
  }

  public static byte[] newXml(int orders) {
    String order =
        "<order id='#'><customer>customer #</customer><paid>true</paid>"
            + "<line product='bolt' quantity='1' price='0.25'/>"
            + "<line product='nut' quantity='2' price='0.1'/>"
            + "<line product='washer' quantity='3' price='1.75'/></order>";
    return repeat(orders, "<orders>", order.replace('\'', '"'), "", "</orders>");
  }

  public static int parseXml(byte[] document) throws Exception {
    NodeList lines =
        BUILDERS
            .newDocumentBuilder()
            .parse(new ByteArrayInputStream(document))
            .getElementsByTagName("line");
    int total = 0;
    for (int i = 0, count = lines.getLength(); i < count; i++) {
      total += Integer.parseInt(((Element) lines.item(i)).getAttribute("quantity"));
    }
    return total;
  }
}
