using System;
using System.Globalization;
using System.Linq;
using System.Reflection;
using System.Reflection.Emit;

namespace Orchestrate.Attributed;

/// <summary>
/// Turns a method of an instance into a plain function for a Driver. As under BenchmarkDotNet,
/// the call is not inlined into the loop. Its result is then computed without being kept, so
/// it may be a span or a reference.
/// </summary>
internal static class Caller
{
    private const MethodAttributes StaticMethod = MethodAttributes.Public | MethodAttributes.Static;

    private static readonly ModuleBuilder Module = AssemblyBuilder
        .DefineDynamicAssembly(new AssemblyName("OrchestrateCaller"), AssemblyBuilderAccess.Run).DefineDynamicModule("OrchestrateCaller");

    private static int callers;

    /// <summary>Is the cost of a call that does nothing.</summary>
    public static Action<long> EmptyLoop() => Loop(typeof(void), (_, _) => { }, [], timed: false);

    public static Action<long> Loop(MethodInfo method, object instance, object[] arguments, bool timed)
    {
        if (!method.IsPublic || method.IsStatic || method.ContainsGenericParameters || !instance.GetType().IsVisible)
        {
            throw new UsageException($"{method.Name} must be public, neither static nor generic, and in a public class");
        }
        MethodInfo wait = Await.For(method.ReturnType);
        Type[] taken = [instance.GetType(), .. method.GetParameters().Select(parameter => parameter.ParameterType)];
        object[] inputs = [instance, .. arguments];
        (Type Kept, MethodInfo Cast)[] slots = taken.Zip(inputs, Slot).ToArray();
        return Loop((wait ?? method).ReturnType, (type, il) =>
        {
            for (int i = 0; i < slots.Length; i++)
            {
                FieldInfo field = type.DefineField("input" + i, slots[i].Kept, FieldAttributes.Public | FieldAttributes.Static);
                il.Emit(taken[i].IsByRef && slots[i].Cast is null ? OpCodes.Ldsflda : OpCodes.Ldsfld, field);
                EmitCast(il, slots[i].Cast, taken[i]);
            }
            il.Emit(OpCodes.Callvirt, method);
            if (wait is not null)
            {
                il.Emit(OpCodes.Call, wait);
            }
        }, slots.Zip(inputs, (slot, input) => Fit(input, slot.Kept)).ToArray(), timed);
    }

    /// <summary>Converts as the C# that BenchmarkDotNet generates would.</summary>
    public static object Fit(object value, Type type)
    {
        Type plain = Nullable.GetUnderlyingType(type) ?? type;
        return value is null || plain.IsInstanceOfType(value) ? value
            : Conversion(value, plain) is MethodInfo cast ? cast.Call(null, value)
            : plain.IsPrimitive && value.GetType().IsPrimitive ? Convert.ChangeType(value, plain, CultureInfo.InvariantCulture)
            : throw new UsageException($"the {value.GetType().Name} {Labels.Of(value)} does not fit a {plain.Name}");
    }

    /// <summary>A span cannot be kept in a field, so its array or string is.</summary>
    private static (Type, MethodInfo) Slot(Type taken, object value)
    {
        Type type = taken.IsByRef ? taken.GetElementType() : taken;
        return !type.IsByRefLike ? (type, null)
            : value is not null && Conversion(value, type) is MethodInfo cast ? (cast.GetParameters()[0].ParameterType, cast)
            : throw new UsageException($"the argument {Labels.Of(value)} does not fit a {type.Name}");
    }

    private static MethodInfo Conversion(object value, Type type) => type.GetMethods().Concat(value.GetType().GetMethods()).FirstOrDefault(method =>
        method.Name is "op_Implicit" or "op_Explicit" && method.ReturnType == type && method.GetParameters()[0].ParameterType.IsInstanceOfType(value));

    private static void EmitCast(ILGenerator il, MethodInfo cast, Type taken)
    {
        if (cast is null)
        {
            return;
        }
        il.Emit(OpCodes.Call, cast);
        if (taken.IsByRef)
        {
            LocalBuilder span = il.DeclareLocal(cast.ReturnType);
            il.Emit(OpCodes.Stloc, span);
            il.Emit(OpCodes.Ldloca, span);
        }
    }

    private static Action<long> Loop(Type returned, Action<TypeBuilder, ILGenerator> emitBody, object[] inputs, bool timed)
    {
        TypeBuilder type = Module.DefineType("Caller" + callers++, TypeAttributes.Public | TypeAttributes.Sealed | TypeAttributes.Abstract);
        MethodBuilder call = type.DefineMethod("Call", StaticMethod, returned, []);
        call.SetImplementationFlags(MethodImplAttributes.NoInlining);
        emitBody(type, call.GetILGenerator());
        call.GetILGenerator().Emit(OpCodes.Ret);

        MethodBuilder step = type.DefineMethod("Step", StaticMethod, typeof(void), []);
        step.SetImplementationFlags(MethodImplAttributes.AggressiveInlining);
        ILGenerator il = step.GetILGenerator();
        il.Emit(OpCodes.Call, call);
        il.Emit(returned == typeof(void) ? OpCodes.Nop : OpCodes.Pop);
        il.Emit(OpCodes.Ret);

        Type created = type.CreateType();
        for (int i = 0; i < inputs.Length; i++)
        {
            created.GetField("input" + i).SetValue(null, inputs[i]);
        }
        return new Driver(created.GetMethod(step.Name), [], timed).Loop;
    }
}
