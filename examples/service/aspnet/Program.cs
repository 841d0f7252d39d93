// Lists a customer's orders, and prices a basket.
var orders = Enumerable.Range(0, 1000)
    .Select(id => new Order(id, id % 100, [.. Enumerable.Range(0, 1 + id % 3).Select(line => new Item($"S-{id + line}", 1 + line, 100 + id))]))
    .GroupBy(order => order.Customer)
    .ToDictionary(group => group.Key, group => group.ToArray());

var builder = WebApplication.CreateSlimBuilder(args);
// The other servers log no request either.
builder.Logging.SetMinimumLevel(LogLevel.Warning);
var app = builder.Build();

app.MapGet("/orders", (int customer) => orders.TryGetValue(customer, out var found) ? Results.Ok(found) : Results.NotFound());
app.MapPost("/quote", (Basket basket) => new Quote(basket.Items.Length, basket.Items.Sum(item => item.Quantity * item.Cents)));
app.Run($"http://127.0.0.1:{Environment.GetEnvironmentVariable("PORT")}");

internal sealed record Item(string Sku, int Quantity, int Cents);

internal sealed record Order(int Id, int Customer, Item[] Items);

internal sealed record Basket(Item[] Items);

internal sealed record Quote(int Lines, int Cents);
