using System.Collections;
using System.Globalization;
using System.Reflection;
using System.Text;
using System.Text.Json;
using System.Text.Json.Nodes;

namespace Ecsuite;

/// <summary>The server's side of ecsuite's pipe protocol.</summary>
/// <remarks>
/// A world is an object with a public method for each operation: "list-ids" calls ListIds(Request).
/// The method returns the result, or a <see cref="Status"/>. Any exception is a crash.
/// Iterate(Request, Action&lt;ulong&gt;) gives each match to the action, from inside the library's own loop.
/// Observe(Request, Observer) subscribes to the library, and returns an Action that ends the subscription.
/// The kit answers "events", "unobserve" and "ledger" by itself. With <see cref="Games"/>, the library can be timed.
/// </remarks>
internal sealed class Server(Claims claims, Func<Request, object> newWorld, Games? games = null)
{
    // generated: objects
    private static readonly HashSet<string> Makers = [
        "world-new",
        "query-new",
        "reference-new",
        "begin",
        "open",
        "accessor",
        "worker",
        "observe",
        "track"];
    private static readonly HashSet<string> Freers = [
        "world-free",
        "query-free",
        "reference-free",
        "release",
        "unobserve",
        "untrack"];
    // end of generated

    private readonly Dictionary<(Type, string), MethodInfo?> methods = [];

    // Worlds and what is made in them, by their name on the pipe.
    private readonly Dictionary<ulong, object> objects = [];
    private ulong made;

    private sealed record Subscription(Observer Observer, Action Stop);

    /// <summary>Answers requests until the input ends.</summary>
    public void Serve()
    {
        // Standard output belongs to the protocol.
        using Stream output = Console.OpenStandardOutput();
        Console.SetOut(Console.Error);
        using var input = new StreamReader(Console.OpenStandardInput());
        while (input.ReadLine() is string line)
        {
            using JsonDocument request = JsonDocument.Parse(line);
            JsonObject answer = Answer(new Request(request.RootElement, 0, null), null);
            output.Write(Encoding.UTF8.GetBytes(answer.ToJsonString() + "\n"));
        }
    }

    private JsonObject Answer(Request request, object? world)
    {
        string op = request.Op;
        if (games is not null && op.StartsWith("game-", StringComparison.Ordinal))
        {
            return games.Answer(request);
        }
        if (request.Has("world"))
        {
            world = objects[request.Handle("world")];
        }
        if (request.Has("object"))
        {
            request = request with { Target = objects[request.Handle("object")] };
        }
        object? result = Perform(op, request, world);
        if (result is Status status)
        {
            return new JsonObject { ["status"] = status.Name };
        }
        if (Freers.Contains(op))
        {
            objects.Remove(request.Handle(request.Has("object") ? "object" : "world"));
        }
        return new JsonObject { ["status"] = "ok", ["result"] = ToJson(Makers.Contains(op) ? Keep(result) : result) };
    }

    private object? Perform(string op, Request request, object? world)
    {
        if (world is null)
        {
            return op == "hello" ? Hello() : op == "world-new" ? newWorld(request) : Status.Unsupported;
        }
        if (op == "ledger")
        {
            return Ledger.Drain();
        }
        if (request.Target is Subscription subscription)
        {
            if (op == "events")
            {
                return subscription.Observer.Drain();
            }
            subscription.Stop();
            return null;
        }
        if (MethodOf(world.GetType(), op) is not MethodInfo method)
        {
            return op == "define" || Freers.Contains(op) ? null : Status.Unsupported;
        }
        return op switch
        {
            "iterate" => Iterate(method, world, request),
            "observe" => Observe(method, world, request with { Json = request.Json.Clone() }),
            _ => Call(method, world, request),
        };
    }

    private JsonObject Hello()
    {
        JsonObject hello = claims.Hello();
        if (games is not null)
        {
            hello["games"] = games.Offer();
        }
        return hello;
    }

    private object? Observe(MethodInfo method, object world, Request request)
    {
        var observer = new Observer(request.Json.GetProperty("id"), entity =>
        {
            if (request.Has("do"))
            {
                Answer(request.Inner with { Match = entity }, world);
            }
        });
        object? result = Call(method, world, request, observer);
        return result is Status ? result : new Subscription(observer, (Action)result!);
    }

    private object Iterate(MethodInfo method, object world, Request request)
    {
        List<ulong> visited = [];
        string status = "ok";
        object? refusal = Call(method, world, request, (Action<ulong>)(match =>
        {
            visited.Add(match);
            JsonObject answer = Answer(request.Inner with { Match = match }, world);
            status = status == "ok" ? (string)answer["status"]! : status;
        }));
        return refusal ?? new JsonObject { ["visited"] = ToJson(visited), ["status"] = status };
    }

    private MethodInfo? MethodOf(Type type, string op)
    {
        if (!methods.TryGetValue((type, op), out MethodInfo? method))
        {
            const BindingFlags Wanted = BindingFlags.Public | BindingFlags.Instance | BindingFlags.IgnoreCase;
            methods[(type, op)] = method = type.GetMethod(op.Replace("-", "", StringComparison.Ordinal), Wanted);
        }
        return method;
    }

    private ulong Keep(object? result)
    {
        if (result is null)
        {
            return 0;
        }
        objects[++made] = result;
        return made;
    }

    private static object? Call(MethodInfo method, object world, params object[] arguments) =>
        method.Invoke(world, BindingFlags.DoNotWrapExceptions, null, arguments, null);

    private static JsonNode? ToJson(object? result) => result switch
    {
        null => null,
        JsonNode json => json,
        JsonElement json => JsonSerializer.SerializeToNode(json),
        bool flag => flag,
        string text => text,
        IEnumerable items => new JsonArray([.. items.Cast<object?>().Select(ToJson)]),
        // The suite takes a number as a string too.
        _ => Convert.ToString(result, CultureInfo.InvariantCulture),
    };
}
