using System.Globalization;
using System.Text;

namespace Orchestrate;

/// <summary>A JSON object in ASCII. No JSON library is common to .NET, Mono and .NET Framework.</summary>
internal sealed class Json
{
    private readonly StringBuilder text = new("{");

    public Json Add(string name, long? number) => number is long known ? Raw(name, known.ToString(CultureInfo.InvariantCulture)) : this;

    public Json Add(string name, bool truth) => Raw(name, truth ? "true" : "false");

    public Json Add(string name, long[] numbers) => Raw(name, "[" + string.Join(",", numbers) + "]");

    public Json Add(string name, Json inner) => Raw(name, inner.ToString());

    public Json Add(string name, string content)
    {
        var quoted = new StringBuilder("\"");
        foreach (char c in content)
        {
            quoted.Append(c is < ' ' or > '~' or '"' or '\\' ? $"\\u{(int)c:x4}" : c.ToString());
        }
        return Raw(name, quoted + "\"");
    }

    public override string ToString() => text + "}";

    private Json Raw(string name, string json)
    {
        text.Append(text.Length > 1 ? ",\"" : "\"").Append(name).Append("\":").Append(json);
        return this;
    }
}
