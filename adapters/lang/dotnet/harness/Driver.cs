using System;
using System.Linq;
using System.Reflection;
using System.Reflection.Emit;
using System.Runtime.CompilerServices;

namespace Orchestrate;

/// <summary>
/// A loop around a direct call to one method. It is emitted at run time, so one
/// compilation serves every method of a source file. The loop is the IL for
/// <code>for (long i = 0; i &lt; count; i++) result = Method(arg0, arg1);</code>
/// over static fields that are read as volatile, so nothing is folded or hoisted.
/// For a crew, they are the fields of an object that each thread has to itself.
/// </summary>
internal sealed class Driver
{
    public const string AssemblyName = "OrchestrateDriver";

    // A DynamicMethod or a collectible assembly would skip tiering, and with it PGO.
    private static readonly ModuleBuilder Module = AssemblyBuilder
        .DefineDynamicAssembly(new AssemblyName(AssemblyName), AssemblyBuilderAccess.Run).DefineDynamicModule(AssemblyName);

    private static int drivers;

    private readonly MethodInfo method;
    private readonly Type type;
    private readonly object instance;
    private readonly FieldInfo result;

    /// <summary>A profile tells the timed loop from the others by the name of its type.</summary>
    public Driver(MethodInfo method, object[] inputs, bool timed, bool perThread = false)
        : this(Check(method, inputs), Emit(method, timed ? "Driver" : "Untimed", perThread), inputs)
    {
    }

    private Driver(MethodInfo method, Type type, object[] inputs)
    {
        (this.method, this.type) = (method, type);
        instance = type.IsAbstract ? null : Activator.CreateInstance(type);
        for (int i = 0; i < inputs.Length; i++)
        {
            type.GetField("arg" + i).SetValue(instance, inputs[i]);
        }
        result = type.GetField("result");
        Loop = Bind(nameof(Loop));
        EmptyLoop = Bind(nameof(EmptyLoop));
    }

    public Action<long> Loop { get; }

    public Action<long> EmptyLoop { get; }

    public bool HasResult => result is not null;

    /// <summary>What the latest call returned.</summary>
    public object Result => result?.GetValue(instance);

    /// <summary>Returns a further thread's driver, which shares the code of this one.</summary>
    public Driver Another(object[] inputs) => new(Check(method, inputs), type, inputs);

    private static MethodInfo Check(MethodInfo method, object[] inputs)
    {
        Type[] taken = method.GetParameters().Select(parameter => parameter.ParameterType).ToArray();
        if (taken.Append(method.ReturnType).FirstOrDefault(LivesOnStack) is Type unstorable)
        {
            throw new UsageException($"{method.Name} takes or returns {unstorable.Name}, which cannot be kept between calls; call it from a method that does not");
        }
        if (method.ReturnType == typeof(void) && method.IsDefined(typeof(AsyncStateMachineAttribute)))
        {
            throw new UsageException($"{method.Name} is async void, which cannot be awaited; return Task");
        }
        if (inputs is [object state] && !taken[0].IsInstanceOfType(state))
        {
            throw new UsageException($"setup returns {state.GetType().Name}, but {method.Name} takes {taken[0].Name}");
        }
        return method;
    }

    private static bool LivesOnStack(Type type) =>
        type.IsByRef || type.GetCustomAttributesData().Any(attribute => attribute.AttributeType.Name == "IsByRefLikeAttribute");

    private static Type Emit(MethodInfo method, string name, bool perThread)
    {
        const TypeAttributes Final = TypeAttributes.Public | TypeAttributes.Sealed;
        name += drivers++;
        TypeBuilder type = perThread ? Module.DefineType(name, Final, typeof(Padded)) : Module.DefineType(name, Final | TypeAttributes.Abstract);
        MethodInfo wait = Await.For(method.ReturnType);
        Type resultType = (wait ?? method).ReturnType;
        FieldInfo[] args = method.GetParameters().Select(p => DefineField(type, "arg" + p.Position, p.ParameterType)).ToArray();
        FieldInfo result = resultType == typeof(void) ? null : DefineField(type, "result", resultType);
        EmitLoop(type, nameof(Loop), result, il =>
        {
            Array.ForEach(args, arg => EmitVolatileRead(il, arg));
            il.Emit(OpCodes.Call, method);
            if (wait is not null)
            {
                il.Emit(OpCodes.Call, wait);
            }
        });
        EmitLoop(type, nameof(EmptyLoop), result, il =>
        {
            if (result is not null)
            {
                EmitVolatileRead(il, DefineField(type, "nothing", resultType));
            }
        });
        if (perThread)
        {
            DefineField(type, "after", typeof(Padded.Line));
        }
        return type.CreateTypeInfo().AsType();
    }

    private static FieldInfo DefineField(TypeBuilder type, string name, Type held) =>
        type.DefineField(name, held, FieldAttributes.Public | (type.IsAbstract ? FieldAttributes.Static : 0));

    /// <summary>The bound is volatile too, for a method whose only inputs are its own static fields.</summary>
    private static void EmitLoop(TypeBuilder type, string name, FieldInfo result, Action<ILGenerator> emitBody)
    {
        FieldInfo count = DefineField(type, name + "Count", typeof(long));
        MethodAttributes attributes = MethodAttributes.Public | (type.IsAbstract ? MethodAttributes.Static : 0);
        ILGenerator il = type.DefineMethod(name, attributes, typeof(void), [typeof(long)]).GetILGenerator();
        LocalBuilder i = il.DeclareLocal(typeof(long));
        Label body = il.DefineLabel(), test = il.DefineLabel();
        EmitWrite(il, count, _ => il.Emit(type.IsAbstract ? OpCodes.Ldarg_0 : OpCodes.Ldarg_1));
        il.Emit(OpCodes.Br, test);
        il.MarkLabel(body);
        if (result is null)
        {
            emitBody(il);
        }
        else
        {
            EmitWrite(il, result, emitBody);
        }
        il.Emit(OpCodes.Ldloc, i);
        il.Emit(OpCodes.Ldc_I8, 1L);
        il.Emit(OpCodes.Add);
        il.Emit(OpCodes.Stloc, i);
        il.MarkLabel(test);
        il.Emit(OpCodes.Ldloc, i);
        EmitVolatileRead(il, count);
        il.Emit(OpCodes.Blt, body);
        il.Emit(OpCodes.Ret);
    }

    private static void EmitWrite(ILGenerator il, FieldInfo field, Action<ILGenerator> emitValue)
    {
        EmitOwner(il, field);
        emitValue(il);
        il.Emit(field.IsStatic ? OpCodes.Stsfld : OpCodes.Stfld, field);
    }

    private static void EmitVolatileRead(ILGenerator il, FieldInfo field)
    {
        EmitOwner(il, field);
        il.Emit(OpCodes.Volatile);
        il.Emit(field.IsStatic ? OpCodes.Ldsfld : OpCodes.Ldfld, field);
    }

    private static void EmitOwner(ILGenerator il, FieldInfo field)
    {
        if (!field.IsStatic)
        {
            il.Emit(OpCodes.Ldarg_0);
        }
    }

    private Action<long> Bind(string name) => (Action<long>)(instance is null
        ? type.GetMethod(name).CreateDelegate(typeof(Action<long>))
        : type.GetMethod(name).CreateDelegate(typeof(Action<long>), instance));
}
