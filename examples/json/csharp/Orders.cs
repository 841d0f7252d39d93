using System.Text.Encodings.Web;
using System.Text.Json;

namespace Example;

public sealed record OrderPage(int Page, string Next, List<Order> Orders);

public sealed record Order(long Id, string PlacedAt, bool Paid, Customer Customer, string Note, List<string> Tags, List<Item> Items);

public sealed record Customer(string Name, string City, string Country);

public sealed record Item(string Sku, string Title, int Quantity, int PriceCents, double WeightKg);

/// <summary>Reads and writes a page of orders with System.Text.Json.</summary>
public static class Orders
{
    // The default encoder escapes all that is not ASCII, which the other libraries do not.
    private static readonly JsonSerializerOptions Options = new()
    {
        PropertyNamingPolicy = JsonNamingPolicy.CamelCase,
        Encoder = JavaScriptEncoder.UnsafeRelaxedJsonEscaping,
    };

    /// <summary>The setup of Parse.</summary>
    public static byte[] Read(string path) => File.ReadAllBytes(path);

    /// <summary>Returns what all orders cost, in cents.</summary>
    public static long Parse(byte[] document)
    {
        long cents = 0;
        foreach (Order order in JsonSerializer.Deserialize<OrderPage>(document, Options).Orders)
        {
            foreach (Item item in order.Items)
            {
                cents += (long)item.Quantity * item.PriceCents;
            }
        }
        return cents;
    }

    /// <summary>The setup of Write.</summary>
    public static OrderPage Load(string path) => JsonSerializer.Deserialize<OrderPage>(Read(path), Options);

    /// <summary>Returns the document in UTF-8.</summary>
    public static byte[] Write(OrderPage page) => JsonSerializer.SerializeToUtf8Bytes(page, Options);
}
