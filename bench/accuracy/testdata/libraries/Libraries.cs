using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Text;
using System.Text.Json;

/// <summary>System.Text.Json.</summary>
public static class Libraries
{
    private const string OrderText = """{"id":#,"customer":"customer #","paid":true,"lines":[{"product":"bolt","quantity":1,"price":0.25},{"product":"nut","quantity":2,"price":0.1},{"product":"washer","quantity":3,"price":1.75}]}""";

    private static readonly JsonSerializerOptions Options = new() { PropertyNamingPolicy = JsonNamingPolicy.CamelCase };

    public static byte[] NewJson(int orders) => Encoding.UTF8.GetBytes(
        "[" + string.Join(",", Enumerable.Range(0, orders).Select(i => OrderText.Replace("#", i.ToString(CultureInfo.InvariantCulture)))) + "]");

    public static int ParseJson(byte[] document) =>
        JsonSerializer.Deserialize<List<Order>>(document, Options)!.Sum(order => order.Lines.Sum(line => line.Quantity));

    private sealed record Line(string Product, int Quantity, double Price);

    private sealed record Order(int Id, string Customer, bool Paid, List<Line> Lines);
}
