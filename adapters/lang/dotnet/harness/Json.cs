using System;
using System.Linq;
using System.Runtime.CompilerServices;
using System.Text;

namespace Orchestrate;

/// <summary>A JSON object in ASCII. Numbers are written without library code, for the reason given on Channel.</summary>
[method: MethodImpl(Timing.Untiered)]
internal sealed class Json()
{
    private byte[] bytes = new byte[256];
    private int length;

    [MethodImpl(Timing.Untiered)]
    public Json Add(string name, long number)
    {
        Raw(name, number < 0 ? "-" : "");
        AppendDigits(number < 0 ? -number : number);
        return this;
    }

    public Json Add(string name, bool truth) => Raw(name, truth ? "true" : "false");

    public Json Add(string name, long[] numbers) => Raw(name, "[" + string.Join(",", numbers) + "]");

    public Json Add(string name, Json inner) => Raw(name, Encoding.ASCII.GetString(inner.Finish(out int total), 0, total - 1));

    public Json Add(string name, string content) =>
        Raw(name, "\"" + string.Concat(content.Select(c => c is < ' ' or > '~' or '"' or '\\' ? $"\\u{(int)c:x4}" : c.ToString())) + "\"");

    /// <summary>Closes the object and ends its line.</summary>
    [MethodImpl(Timing.Untiered)]
    public byte[] Finish(out int total)
    {
        Append(length == 0 ? "{}\n" : "}\n");
        total = length;
        return bytes;
    }

    [MethodImpl(Timing.Untiered)]
    private Json Raw(string name, string json)
    {
        Append(length == 0 ? "{\"" : ",\"");
        Append(name);
        Append("\":");
        Append(json);
        return this;
    }

    [MethodImpl(Timing.Untiered)]
    private void AppendDigits(long number)
    {
        if (number >= 10)
        {
            AppendDigits(number / 10);
        }
        Append((char)('0' + (number % 10)));
    }

    [MethodImpl(Timing.Untiered)]
    private void Append(string text)
    {
        foreach (char c in text)
        {
            Append(c);
        }
    }

    [MethodImpl(Timing.Untiered)]
    private void Append(char c)
    {
        if (length == bytes.Length)
        {
            Array.Resize(ref bytes, 2 * length);
        }
        bytes[length++] = (byte)c;
    }
}
