using System.Diagnostics;
using System.Reflection;
using System.Text.Json;
using System.Text.Json.Nodes;

namespace Ecsuite;

/// <summary>Lets a library be timed: it plays the programs of "ecsuite bench" and "ecsuite growth".</summary>
/// <param name="open">Makes a world, registers the types and prepares the queries.</param>
internal sealed class Games(Func<Game, ISteps> open)
{
    private static readonly JsonSerializerOptions CamelCase = new(JsonSerializerDefaults.Web);

    private (Game Game, GameProgram Program)? loaded;

    /// <summary>For a library that lacks either: "keeps parents and targets in components".</summary>
    public string? RelationsNote { get; init; }

    /// <summary>The statements of ISteps.Reserve as a user would write them, with a variable "capacity".</summary>
    public string? ReserveCode { get; init; }

    /// <summary>True for a library that takes Game.Capacity only when a world is made.</summary>
    public bool ReservesOnce { get; init; }

    public JsonObject Offer()
    {
        KeyValuePair<string, JsonNode?>[] keys = [
            new("runtime", ".NET"),
            new("language", "csharp"),
            new("relations_note", RelationsNote),
            new("reserve_code", ReserveCode),
            new("reserves_once", ReservesOnce)];
        return new JsonObject(keys.Where(key => key.Value is not null));
    }

    public JsonObject Answer(Request request)
    {
        try
        {
            return request.Op switch
            {
                "game-load" => Load(request.Json),
                "game-play" => new JsonObject { ["status"] = "ok", ["result"] = Play() },
                _ => new JsonObject { ["status"] = "unsupported" },
            };
        }
        catch (UnsupportedException refusal)
        {
            return new JsonObject { ["status"] = "unsupported", ["reason"] = refusal.Message };
        }
    }

    private JsonObject Load(JsonElement request)
    {
        if (typeof(Games).Assembly.GetCustomAttribute<DebuggableAttribute>() is { IsJITOptimizerDisabled: true })
        {
            throw new UnsupportedException("it is a debug build: build it with -c Release");
        }
        Game game = request.GetProperty("game").Deserialize<Game>(CamelCase)!;
        loaded = (game, new GameProgram(request.GetProperty("program").GetString()!));
        ClearAway(game);
        return new JsonObject { ["status"] = "ok" };
    }

    private static void ClearAway(Game game)
    {
        Array.Clear(game.Handles);
        GC.Collect();
        GC.WaitForPendingFinalizers();
    }

    private JsonObject Play()
    {
        (Game game, GameProgram program) = loaded ?? throw new InvalidOperationException("no game is loaded");
        ClearAway(game);
        long began = Stopwatch.GetTimestamp();
        ISteps steps = open(game);
        using (steps as IDisposable)
        {
            return program.Run(steps, began);
        }
    }
}
