using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;

namespace Orchestrate.Attributed;

/// <summary>
/// One way in which a method's cases differ: a param, or all its arguments together.
/// A case takes one row of each axis. Rows are made on demand, since they can be large.
/// </summary>
/// <param name="Member">The field or property to set, or null for the arguments.</param>
/// <param name="Rows">Takes an instance of the class, and gives a value for each name.</param>
internal sealed record Axis(MemberInfo Member, string[] Names, Func<Lazy<object>, IEnumerable<object[]>> Rows)
{
    public static Axis[] Of(Type type, MethodInfo method)
    {
        MemberInfo[] members = [.. type.GetFields(Members.Any), .. type.GetProperties(Members.Any)];
        IEnumerable<Axis> Params(string kind, Func<MemberInfo, object, Lazy<object>, IEnumerable<object>> values) =>
            from member in members
            from attribute in member.Attributes(kind).Take(1)
            select new Axis(member, [member.Name], instance => values(member, attribute, instance).Select(value => Row([value], [TypeOf(member)])));
        return
        [
            .. Params("Params", (_, attribute, _) => Listed(attribute)),
            .. Params("ParamsSource", (member, attribute, instance) => Source(type, attribute, instance).Select(value => Unwrap(value, TypeOf(member)))),
            .. Params("ParamsAllValues", (member, _, _) => AllValues(TypeOf(member))),
            new(null, method.GetParameters().Select(parameter => parameter.Name).ToArray(), instance => Arguments(type, method, instance)),
        ];
    }

    public static Type TypeOf(MemberInfo member) => (member as FieldInfo)?.FieldType ?? ((PropertyInfo)member).PropertyType;

    private static IEnumerable<object[]> Arguments(Type type, MethodInfo method, Lazy<object> instance)
    {
        Type[] taken = method.GetParameters().Select(parameter => parameter.ParameterType).ToArray();
        object[] listed = method.Attributes("Arguments"), sources = method.Attributes("ArgumentsSource");
        if (taken.Length == 0)
        {
            return [[]];
        }
        if (listed.Length + sources.Length == 0)
        {
            throw new UsageException($"{method.Name} takes arguments, but has neither [Arguments] nor [ArgumentsSource]");
        }
        return listed.Select(Listed)
            .Concat(sources.SelectMany(source => Source(type, source, instance))
                .Select(value => taken.Length > 1 && value is object[] several ? several : [Unwrap(value, taken[0])]))
            .Select(row => row.Length == taken.Length ? Row(row, taken)
                : throw new UsageException($"{method.Name} takes {taken.Length} arguments, but is given {row.Length}"));
    }

    /// <summary>F# writes an enum into an attribute as its number.</summary>
    private static object[] Row(object[] values, Type[] types) =>
        values.Zip(types, (value, type) => type.IsEnum && value is not null ? Enum.ToObject(type, value) : value).ToArray();

    /// <summary>C# takes a lone null for the whole list.</summary>
    private static object[] Listed(object attribute) => (object[])attribute.Get("Values") ?? [null];

    /// <summary>A source may give a single value as a row of one.</summary>
    private static object Unwrap(object value, Type wanted) =>
        value?.GetType() == typeof(object[]) && value is object[] { Length: 1 } row && !wanted.IsInstanceOfType(value) ? row[0] : value;

    private static IEnumerable<object> Source(Type type, object attribute, Lazy<object> instance)
    {
        Type owner = attribute.Get("Type") as Type ?? type;
        string name = (string)attribute.Get("Name");
        MethodInfo source = owner.GetMethods(Members.Any | BindingFlags.FlattenHierarchy)
            .FirstOrDefault(method => (method.Name == name || method.Name == "get_" + name) && method.GetParameters().Length == 0);
        return source?.Call(source.IsStatic ? null : owner == type ? instance.Value : Members.New(owner)) is IEnumerable values
            ? values.Cast<object>()
            : throw new UsageException($"{owner.Name} has no method or property {name} that gives a list of values");
    }

    private static IEnumerable<object> AllValues(Type type) =>
        type == typeof(bool) ? [false, true]
        : Nullable.GetUnderlyingType(type) is Type inner ? AllValues(inner).Prepend(null)
        : type.IsEnum && !type.IsDefined(typeof(FlagsAttribute)) ? Enum.GetValues(type).Cast<object>()
        : throw new UsageException($"[ParamsAllValues] needs a bool or an enum without [Flags], not {type.Name}");
}
