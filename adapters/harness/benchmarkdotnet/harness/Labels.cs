using System;
using System.Globalization;
using System.Linq;

namespace Orchestrate.Attributed;

/// <summary>Names as BenchmarkDotNet exports them, so that a row keeps its name whichever loop measured it.</summary>
internal static class Labels
{
    private const int MaxWidth = 20;

    public static string FullName(Type type) => (type.Namespace is null ? "" : type.Namespace + ".") + Outer(type) + Name(type);

    public static string Of(object value) => value switch
    {
        null => "?",
        Type type => Nullable.GetUnderlyingType(type) is Type inner ? Name(inner) + "?" : Name(type),
        Array array => Shorten($"{Name(array.GetType().GetElementType())}[{array.Length}]"),
        _ => string.Concat(Shorten(Convert.ToString(value, CultureInfo.InvariantCulture) ?? "?").Select(Escape)),
    };

    private static string Outer(Type type) => type.IsNested ? Outer(type.DeclaringType) + type.DeclaringType.Name + "+" : "";

    private static string Name(Type type) =>
        type.IsGenericType ? $"{type.Name.Split('`')[0]}<{string.Join(", ", type.GetGenericArguments().Select(Name))}>" : type.Name;

    private static string Shorten(string text)
    {
        if (text.Length <= MaxWidth)
        {
            return text;
        }
        string gap = "(...)", length = $" [{text.Length}]";
        int kept = (MaxWidth - gap.Length - length.Length) / 2;
        int head = char.IsHighSurrogate(text[kept - 1]) ? kept - 1 : kept, tail = char.IsLowSurrogate(text[^kept]) ? kept - 1 : kept;
        return text[..head] + gap + text[^tail..] + length;
    }

    private static string Escape(char c) => "\\\0\a\b\f\n\r\t\v".IndexOf(c) is >= 0 and int at ? "\\" + @"\0abfnrtv"[at]
        : char.IsControl(c) ? $"\\u{(int)c:x4}" : c.ToString();
}
