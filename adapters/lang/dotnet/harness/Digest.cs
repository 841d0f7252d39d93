using System;
using System.Collections;
using System.Globalization;
using System.Linq;
using System.Security.Cryptography;
using System.Text;

namespace Orchestrate;

/// <summary>Stands for a result that is a byte array or a list, in the form of docs/protocol.md.</summary>
internal sealed class Digest(HashAlgorithm hash)
{
    private const int Depth = 32;
    private const double ExactIntegers = 1L << 53;
    private const long NaNBits = 0x7ff8000000000000;
    private static readonly CultureInfo Invariant = CultureInfo.InvariantCulture;

    /// <summary>Returns null for any other result.</summary>
    public static Json Of(object result)
    {
        byte[] bytes = BytesOf(result);
        if (bytes is null && result is not IList)
        {
            return null;
        }
        using var hash = SHA256.Create();
        if (bytes is null && !new Digest(hash).Add(result, 1))
        {
            return null;
        }
        hash.TransformFinalBlock(bytes ?? [], 0, bytes?.Length ?? 0);
        string hex = string.Concat(hash.Hash.Select(part => part.ToString("x2", Invariant)));
        int count = bytes?.Length ?? ((IList)result).Count;
        return new Json().Add("type", bytes is null ? "list" : "bytes").Add("text", count.ToString(Invariant) + ":" + hex);
    }

    /// <summary>Memory is reached by name, since .NET Standard 2.0 lacks it.</summary>
    private static byte[] BytesOf(object value) => value switch
    {
        byte[] array => array,
        ArraySegment<byte> segment => segment.ToArray(),
        ValueType when value.GetType() is { Name: "Memory`1" or "ReadOnlyMemory`1", Namespace: "System" } type =>
            type.GetMethod("ToArray").Invoke(value, null) as byte[],
        _ => null,
    };

    /// <summary>Returns false for a value that has no written form.</summary>
    private bool Add(object value, int depth)
    {
        string kind = value is null ? null : Values.Kind(value.GetType());
        if ((kind == "string" ? Encoding.UTF8.GetBytes(value.ToString()) : BytesOf(value)) is byte[] bytes)
        {
            Write("s" + bytes.Length.ToString(Invariant) + ":");
            Write(bytes);
        }
        else if (value is IList list and not Array { Rank: > 1 } && depth <= Depth)
        {
            Write("[");
            if (!list.Cast<object>().All(element => Add(element, depth + 1)))
            {
                return false;
            }
            Write("]");
        }
        else if (value is null || kind is not null)
        {
            Write(kind switch
            {
                "bool" => (bool)value ? "b1;" : "b0;",
                "int" => "i" + Convert.ToString(value, Invariant) + ";",
                "float" => FormatFloat(Convert.ToDouble(value, Invariant)),
                _ => "n;",
            });
        }
        else
        {
            return false;
        }
        return true;
    }

    // Going through bytes keeps Mono from holding the float at a higher precision.
    private static string FormatFloat(double exact) =>
        FormatRounded(exact == Math.Floor(exact) ? exact : BitConverter.ToSingle(BitConverter.GetBytes((float)exact), 0));

    private static string FormatRounded(double number) => number == Math.Floor(number) && Math.Abs(number) < ExactIntegers
        ? "i" + ((long)number).ToString(Invariant) + ";"
        : "f" + (double.IsNaN(number) ? NaNBits : BitConverter.DoubleToInt64Bits(number)).ToString("x16", Invariant) + ";";

    private void Write(string ascii) => Write(Encoding.ASCII.GetBytes(ascii));

    private void Write(byte[] bytes) => hash.TransformBlock(bytes, 0, bytes.Length, null, 0);
}
