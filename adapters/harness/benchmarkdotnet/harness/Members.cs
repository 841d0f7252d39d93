using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;

namespace Orchestrate.Attributed;

/// <summary>Reaches BenchmarkDotNet's types by name, so that any version of it will do.</summary>
internal static class Members
{
    public const BindingFlags Any = BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Static | BindingFlags.Instance;

    /// <summary>The attributes of a kind, such as Params, with those inherited and those of derived kinds.</summary>
    public static object[] Attributes(this MemberInfo member, string kind) =>
        Attribute.GetCustomAttributes(member, inherit: true).Where(attribute => attribute.Is($"BenchmarkDotNet.Attributes.{kind}Attribute")).ToArray<object>();

    public static bool Is(this object value, string fullName) => Lineage(value.GetType()).Any(type => type.FullName == fullName);

    /// <summary>Reads a property, or calls a method that takes nothing. It gives null if this version has neither.</summary>
    public static object Get(this object owner, string name) => Lineage(owner.GetType())
        .SelectMany(type => type.GetMethods(Any | BindingFlags.DeclaredOnly))
        .FirstOrDefault(method => (method.Name == name || method.Name == "get_" + name) && method.GetParameters().Length == 0)
        ?.Call(owner);

    public static IEnumerable<object> Each(this object owner, string name) => (owner.Get(name) as IEnumerable)?.Cast<object>() ?? [];

    public static object Call(this MethodBase method, object owner, params object[] arguments) =>
        method.Invoke(owner, BindingFlags.DoNotWrapExceptions, null, arguments, null);

    public static object New(Type type) => type.GetConstructor(Type.EmptyTypes)?.Invoke(BindingFlags.DoNotWrapExceptions, null, [], null)
        ?? throw new UsageException($"{type.Name} needs a public constructor that takes nothing");

    private static IEnumerable<Type> Lineage(Type type) => type is null ? [] : Lineage(type.BaseType).Prepend(type).Concat(type.GetInterfaces());
}
