using System;
using System.Linq;
using System.Reflection;
using System.Threading.Tasks;

namespace Orchestrate;

/// <summary>Waits for an async function. It is public because drivers call it.</summary>
public static class Await
{
    public static void Result(Task task) => task.GetAwaiter().GetResult();

    public static T Result<T>(Task<T> task) => task.GetAwaiter().GetResult();

#if NET || MONO
    public static void Result(ValueTask task)
    {
        if (task.IsCompleted)
        {
            task.GetAwaiter().GetResult();
        }
        else
        {
            Result(task.AsTask());
        }
    }

    public static T Result<T>(ValueTask<T> task) => task.IsCompleted ? task.Result : Result(task.AsTask());
#endif

    /// <summary>Returns the overload that waits for a type, or null if it is no task.</summary>
    internal static MethodInfo For(Type type)
    {
        MethodInfo overload = typeof(Await).GetMethods().FirstOrDefault(method =>
            method.Name == nameof(Result) && Definition(method.GetParameters()[0].ParameterType) == Definition(type));
        if (overload is null && type.GetMethod("GetAwaiter") is not null)
        {
            throw new UsageException($"the harness cannot await {type.Name}; return Task");
        }
        return overload?.IsGenericMethod == true ? overload.MakeGenericMethod(type.GetGenericArguments()) : overload;
    }

    private static Type Definition(Type type) => type.IsGenericType ? type.GetGenericTypeDefinition() : type;
}
