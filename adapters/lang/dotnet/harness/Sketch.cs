using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;

namespace Orchestrate;

/// <summary>The reply to a state request: numbers that stand for what the state holds.</summary>
internal sealed class Sketch
{
    private const int Elements = 64;
    private const int Depth = 12;
    private const int Length = 50_000;
    private const BindingFlags OwnFields = BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.DeclaredOnly;

    private readonly List<long> numbers = [];
    private readonly Stack<object> path = new();

    /// <summary>Returns no numbers for a state that is too large to sketch.</summary>
    public static long[] Of(object state)
    {
        var sketch = new Sketch();
        sketch.Add(state);
        return sketch.numbers.Count > Length ? [] : [.. sketch.numbers];
    }

    private void Add(object value)
    {
        if (value is null || path.Count > Depth || numbers.Count > Length)
        {
            return;
        }
        if (value is string text)
        {
            numbers.Add(text.Length);
            numbers.Add(text.Substring(0, Math.Min(text.Length, Elements)).GetHashCode());
        }
        else if (value.GetType().IsPrimitive)
        {
            numbers.Add(value.GetHashCode());
        }
        else if (value is Delegate or MemberInfo or Pointer or Array { Rank: > 1 } || path.Any(outer => ReferenceEquals(outer, value)))
        {
            numbers.Add(1);
        }
        else
        {
            Array parts = value as Array ?? FieldsOf(value.GetType()).Select(field => field.GetValue(value)).ToArray();
            numbers.Add(parts.Length);
            path.Push(value);
            for (long i = 0, taken = Math.Min(parts.Length, Elements); i < taken; i++)
            {
                Add(parts.GetValue(i * parts.Length / taken));
            }
            path.Pop();
        }
    }

    private static IEnumerable<FieldInfo> FieldsOf(Type type) => type is null ? [] : type.GetFields(OwnFields).Concat(FieldsOf(type.BaseType));
}
