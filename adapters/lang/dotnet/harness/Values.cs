using System;
using System.Globalization;
using System.Reflection;
using System.Text;

namespace Orchestrate;

/// <summary>Converts params from the protocol's four types, and results to them.</summary>
internal static class Values
{
    private static readonly CultureInfo Invariant = CultureInfo.InvariantCulture;

    public static object ParseArgument(string word, ParameterInfo parameter)
    {
        string kind = word.Substring(0, word.IndexOf(':')), text = word.Substring(kind.Length + 1);
        if (kind == "string")
        {
            text = Encoding.UTF8.GetString(Convert.FromBase64String(text));
        }
        Type type = parameter.ParameterType;
        try
        {
            if (kind == Kind(type) || (kind == "int" && Kind(type) == "float"))
            {
                return Convert.ChangeType(text, type, Invariant);
            }
        }
        catch (Exception error) when (error is OverflowException or FormatException)
        {
            // The message below names the param, which the exception does not.
        }
        throw new UsageException($"param {parameter.Position + 1} is the {kind} \"{text}\", which does not fit the {type.Name} that {parameter.Member.Name} takes");
    }

    /// <summary>Returns null for a result that other runtimes could not match.</summary>
    public static Json Describe(object result)
    {
        if (result is null || Kind(result.GetType()) is not string kind)
        {
            return Digest.Of(result);
        }
        string text = result switch
        {
            bool truth => truth ? "true" : "false",
            float or double => FormatFloat(Convert.ToDouble(result, Invariant)),
            _ => Convert.ToString(result, Invariant),
        };
        return new Json().Add("type", kind).Add("text", text);
    }

    /// <summary>Before .NET Core 3, the short form did not always read back exactly.</summary>
    private static string FormatFloat(double number)
    {
        string text = number.ToString("R", Invariant);
        return double.Parse(text, Invariant).Equals(number) ? text : number.ToString("G17", Invariant);
    }

    public static string Kind(Type type) => type.IsEnum ? null : Type.GetTypeCode(type) switch
    {
        TypeCode.Boolean => "bool",
        TypeCode.String or TypeCode.Char => "string",
        >= TypeCode.SByte and <= TypeCode.UInt64 => "int",
        TypeCode.Single or TypeCode.Double or TypeCode.Decimal => "float",
        _ => null,
    };
}
