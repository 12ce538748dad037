// Loads an adapter in C#, and answers questions about it.
using System.Collections;
using System.Diagnostics;
using System.Reflection;
using System.Runtime.CompilerServices;

// The runtime calls this before any Main, so a program of the pair's own never starts.
internal static class StartupHook
{
    static readonly string[][] Names = {
        new[] { "NextGeneration", "next_generation" }, new[] { "NextGen", "next_gen" }, new[] { "NextState", "next_state" } };

    static void Main() { }

    public static void Initialize()
    {
        var (questions, answers) = (Console.In, Console.Out);
        Console.SetIn(TextReader.Null);
        var methods = typeof(StartupHook).Assembly.GetTypes().Where(type => type.Name == "Adapter")
            .SelectMany(type => type.GetMethods(BindingFlags.Static | BindingFlags.Public | BindingFlags.NonPublic))
            .OrderBy(Distance);
        foreach (var name in Names)
        {
            if (methods.FirstOrDefault(method => method.Name == name[0]) is not { } method) continue;
            answers.WriteLine($"\n@life {name[1]}");
            while (questions.ReadLine() is { } question) answers.WriteLine($"\n{Reply(method, question)}");
            Environment.Exit(0);
        }
        answers.WriteLine("@error it has no class Adapter with a static NextGeneration, NextGen or NextState");
        Environment.Exit(1);
    }

    // Among overloads, the documented one comes first, and then any that can take its arguments.
    static int Distance(MethodInfo method)
    {
        var documented = method.Name switch
        {
            "NextState" => new[] { typeof(bool), typeof(int) },
            "NextGen" => new[] { typeof(bool[][]) },
            _ => new[] { typeof(List<(int, int)>) },
        };
        var types = method.GetParameters().Select(parameter => parameter.ParameterType).ToArray();
        if (types.SequenceEqual(documented)) return 0;
        return types.Length == documented.Length && types.Zip(documented).All(pair => pair.First.IsAssignableFrom(pair.Second)) ? 1 : 2;
    }

    static string Reply(MethodInfo method, string question)
    {
        try
        {
            return $"@life {Answer(method, question)}";
        }
        catch (Exception wrapped)
        {
            var thrown = wrapped.GetBaseException();
            var frame = new StackTrace(thrown, true).GetFrames()
                .FirstOrDefault(frame => frame.GetFileName()?.EndsWith("LifeDriver.cs") == false);
            var place = frame is null ? "" : $"{frame.GetFileName()}:{frame.GetFileLineNumber()}: ";
            return $"@error {place}{thrown.GetType().Name}: {thrown.Message.Split('\n')[0]}";
        }
    }

    static string Answer(MethodInfo method, string question)
    {
        object Call(params object[] given) => method.Invoke(null, given);
        if (method.Name == "NextState") return (bool)Call(question[0] == '1', int.Parse(question[2..])) ? "1" : "0";
        if (method.Name == "NextGen")
        {
            var grid = question.Split('/').Select(row => row.Select(mark => mark == 'O').ToArray()).ToArray();
            var next = Call(new object[] { grid });
            var rows = Items(method.ReturnType == typeof(void) ? grid : next);
            return string.Join("/", rows.Select(row => string.Concat(Items(row).Select(alive => (bool)alive ? 'O' : '.'))));
        }
        var live = question.Split(' ', StringSplitOptions.RemoveEmptyEntries).Select(cell => cell.Split(','))
            .Select(cell => (int.Parse(cell[0]), int.Parse(cell[1]))).ToList();
        return string.Join(" ", Items(Call(live)).Select(cell => string.Join(",", Items(cell))));
    }

    static IEnumerable<object> Items(object collection) => collection switch
    {
        ITuple tuple => Enumerable.Range(0, tuple.Length).Select(index => tuple[index]),
        IEnumerable items => items.Cast<object>(),
        _ => throw new InvalidCastException($"the adapter gave {collection ?? "null"}, not a collection or a tuple"),
    };
}
