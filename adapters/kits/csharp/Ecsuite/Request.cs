using System.Globalization;
using System.Text.Json;

namespace Ecsuite;

/// <summary>One request, or a value or term within one. The suite's docs/pipe.md lists the keys.</summary>
/// <param name="Json">All of it, for the keys that have no member here. It lasts until the method returns,
/// or for good in Observe.</param>
/// <param name="Match">Within an iteration or a reaction, what entity 0 stands for.</param>
/// <param name="Target">The query, reference or tracker that it names, as the adapter made it.</param>
internal readonly record struct Request(JsonElement Json, ulong Match, object? Target)
{
    public string Op => Json.GetProperty("op").GetString()!;

    public ulong Entity => Handle("entity") is ulong named and not 0 ? named : Match;

    /// <summary>The name of a type, or of a pair's relation.</summary>
    public string Id => Json.GetProperty("id") switch
    {
        { ValueKind: JsonValueKind.Object } pair => pair.GetProperty("relation").GetString()!,
        var name => name.GetString()!,
    };

    /// <summary>Of a pair that is no wildcard, such as the parent in "children".</summary>
    public ulong PairTarget => Bits(Json.GetProperty("id").GetProperty("target"));

    /// <summary>Of an observer, a tracker or a transaction.</summary>
    public string Kind => Json.GetProperty("kind").GetString()!;

    /// <summary>Where "place" puts the child.</summary>
    public ulong Index => Handle("index");

    /// <summary>0 for a tag.</summary>
    public long Value => Has("value") ? (long)Handle("value") : 0;

    /// <summary>What a buffer is to record, or an iteration or observer to run.</summary>
    public Request Inner => new(Json.GetProperty("do"), Match, null);

    /// <summary>Each has an id and a value.</summary>
    public IEnumerable<Request> Values => Parts("values");

    public IEnumerable<string> Ids => Json.GetProperty("ids").EnumerateArray().Select(id => id.GetString()!);

    public IEnumerable<ulong> Entities => Json.GetProperty("entities").EnumerateArray().Select(Bits);

    /// <summary>The ids whose values follow the entity in each row.</summary>
    public string[] Columns => [.. Parts("terms").Where(term => term.Has("column")).Select(term => term.Id)];

    /// <summary>The ids of the terms whose match is this: "all", "none" or "any".</summary>
    public string[] Terms(string match) =>
        [.. Parts("terms").Where(term => term.Json.GetProperty("match").ValueEquals(match)).Select(term => term.Id)];

    public bool Has(string key) => Json.TryGetProperty(key, out _);

    /// <summary>The 64 bits of any whole number, whichever way it is written.</summary>
    public ulong Handle(string key) => Bits(Json.GetProperty(key));

    private static ulong Bits(JsonElement number) =>
        (ulong)Int128.Parse(number.ToString(), CultureInfo.InvariantCulture);

    private IEnumerable<Request> Parts(string key) =>
        Json.GetProperty(key).EnumerateArray().Select(item => new Request(item, 0, null));
}
